import type { Algorithm } from "../algorithm.ts";
import { sequence } from "../compose.ts";
import { circulantGraph } from "../patterns/skips.ts";
import { spanningTree } from "../patterns/tree.ts";

export const circulant: Algorithm = {
  name: "circulant",
  summary: "Scatters down a spanning tree, then gathers everywhere on a circulant graph.",
  pattern: ({ ranks, root }) => sequence(spanningTree(ranks, root, "shares"), circulantGraph(ranks)),
  cost: () => "2Lα + 2fnβ",
};
