import { reversed } from "../algorithm.ts";
import { doubleTree as broadcast } from "../broadcast/double-tree.ts";

export const doubleTree = reversed(broadcast, {
  summary: "Streams half of the packets up each of two binary trees.",
  cost: () => "(K + 2L − 2)(α + n(β + γ)/K)",
});
