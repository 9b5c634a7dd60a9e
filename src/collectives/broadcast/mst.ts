import type { Algorithm } from "../algorithm.ts";
import { spanningTree } from "../patterns/tree.ts";

export const mst: Algorithm = {
  name: "mst",
  summary:
    "A minimum spanning tree: the ranks that have the vector double in each round. On a cube, the spanning binomial tree.",
  pattern: ({ ranks, root }) => spanningTree(ranks, root, "whole"),
  cost: () => "L(α + nβ)",
};
