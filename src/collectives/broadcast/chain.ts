import type { Algorithm } from "../algorithm.ts";
import { fromRoot } from "../compose.ts";
import { line, pipeline } from "../patterns/pipeline.ts";
import { PACKETS } from "../tuning.ts";

export const chain: Algorithm = {
  name: "chain",
  summary: "Streams packets down a line of all the ranks.",
  tuning: PACKETS,
  pattern: ({ ranks, root }, [packets]) => fromRoot(pipeline(ranks, [line], packets, 1), ranks, root),
  cost: () => "(K + p − 2)(α + nβ/K)",
};
