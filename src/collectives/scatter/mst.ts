import type { Algorithm } from "../algorithm.ts";
import { spanningTree } from "../patterns/tree.ts";

export const mst: Algorithm = {
  name: "mst",
  summary: "Halves the ranks and the vector in each round.",
  pattern: ({ ranks, root }) => spanningTree(ranks, root, "shares"),
  cost: () => "Lα + fnβ",
};
