import type { Algorithm } from "../algorithm.ts";
import { skipping } from "../patterns/skips.ts";

export const bruck: Algorithm = {
  name: "bruck",
  summary: "Each rank takes all that the rank 1, 2, 4, … places ahead has.",
  pattern: ({ ranks }) => skipping(ranks, (round) => 1 << round),
  cost: () => "Lα + fnβ",
};
