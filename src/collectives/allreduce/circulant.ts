import type { Algorithm } from "../algorithm.ts";
import { thereAndBack } from "../compose.ts";
import { circulantGraph } from "../patterns/skips.ts";

export const circulant: Algorithm = {
  name: "circulant",
  summary: "A reduce-scatter and an allgather on a circulant graph, for any p.",
  pattern: ({ ranks }) => thereAndBack(circulantGraph(ranks)),
  cost: () => "2Lα + 2fnβ + fnγ",
};
