import { reversed } from "../algorithm.ts";
import { chain as broadcast } from "../broadcast/chain.ts";

export const chain = reversed(broadcast, {
  summary: "Streams packets up a line of all the ranks, summing on the way.",
  cost: () => "(p − 1)(α + n(β + γ)/K) + (K − 1)(α + nβ/K)",
});
