import type { Algorithm } from "../algorithm.ts";
import { fromRoot } from "../compose.ts";
import { pipeline } from "../patterns/pipeline.ts";
import { twoTrees } from "../patterns/two-trees.ts";
import { PACKETS } from "../tuning.ts";

export const doubleTree: Algorithm = {
  name: "double-tree",
  summary:
    "Streams half of the packets down each of two binary trees, in which one's leaves are the other's inner ranks.",
  tuning: PACKETS,
  pattern: ({ ranks, root }, [packets]) => fromRoot(pipeline(ranks, twoTrees(ranks), packets, 2), ranks, root),
  cost: () => "(K + 2L − 2)(α + nβ/K)",
};
