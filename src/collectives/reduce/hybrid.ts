import { reversed } from "../algorithm.ts";
import { hybrid as broadcast, treeHybridCost } from "../broadcast/hybrid.ts";

export const hybrid = reversed(broadcast, {
  summary: "Buckets along the outer axes of a grid of ranks, a tree along the last, and gathers back out.",
  cost: (_, sides) => treeHybridCost(sides, true),
});
