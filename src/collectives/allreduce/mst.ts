import type { Algorithm } from "../algorithm.ts";
import { thereAndBack } from "../compose.ts";
import { spanningTree } from "../patterns/tree.ts";

export const mst: Algorithm = {
  name: "mst",
  summary: "Reduces up a spanning tree, then broadcasts down it.",
  pattern: ({ ranks }) => thereAndBack(spanningTree(ranks, 0, "whole")),
  cost: () => "L(2α + 2nβ + nγ)",
};
