import type { Algorithm } from "../algorithm.ts";
import { doubleTree as broadcast } from "../broadcast/double-tree.ts";
import { thereAndBack } from "../compose.ts";
import { PACKETS } from "../tuning.ts";

export const doubleTree: Algorithm = {
  name: "double-tree",
  summary: "Streams packets up two binary trees, then the sums back down.",
  tuning: PACKETS,
  pattern: (problem, packets) => thereAndBack(broadcast.pattern({ ...problem, root: 0 }, packets)),
  cost: () => "(K + 2L − 2)(2α + n(2β + γ)/K)",
};
