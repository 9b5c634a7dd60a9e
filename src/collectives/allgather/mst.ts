import type { Algorithm } from "../algorithm.ts";
import { sequence } from "../compose.ts";
import { dual } from "../pattern.ts";
import { spanningTree } from "../patterns/tree.ts";

export const mst: Algorithm = {
  name: "mst",
  summary: "Gathers up a spanning tree, then broadcasts down it.",
  pattern: ({ ranks }) => sequence(dual(spanningTree(ranks, 0, "shares")), spanningTree(ranks, 0, "whole")),
  cost: () => "2Lα + (L + f)nβ",
};
