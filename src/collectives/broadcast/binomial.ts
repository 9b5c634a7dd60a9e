import type { Algorithm } from "../algorithm.ts";
import { binomialTree } from "../patterns/tree.ts";

export const binomial: Algorithm = {
  name: "binomial",
  summary: "A binomial tree over the ranks counted from the root.",
  pattern: ({ ranks, root }) => binomialTree(ranks, root, "whole"),
  cost: () => "L(α + nβ)",
};
