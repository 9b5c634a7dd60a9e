import type { Algorithm } from "../algorithm.ts";
import { circulantGraph } from "../patterns/skips.ts";

export const circulant: Algorithm = {
  name: "circulant",
  summary: "Träff's circulant graph: skips of ⌈p/2⌉, ⌈p/4⌉, … taken from the shortest. Optimal for any p.",
  pattern: ({ ranks }) => circulantGraph(ranks),
  cost: () => "Lα + fnβ",
};
