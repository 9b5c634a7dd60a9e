import type { Algorithm } from "../algorithm.ts";
import { ACCUMULATE } from "../pattern.ts";
import { line, pipeline } from "../patterns/pipeline.ts";
import { chain as reduce } from "../reduce/chain.ts";
import { PACKETS } from "../tuning.ts";

export const chain: Algorithm = {
  name: "chain",
  summary: "Streams packets down the line of ranks, each of which adds its own.",
  tuning: PACKETS,
  pattern: ({ ranks }, [packets]) => pipeline(ranks, [line], packets, 1, ACCUMULATE),
  cost: reduce.cost,
};
