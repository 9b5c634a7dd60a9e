import type { Algorithm } from "../algorithm.ts";
import { inRounds, MOVE } from "../pattern.ts";
import { isPowerOfTwo } from "../powers.ts";
import { sendAhead, swapSlots } from "./slots.ts";

export const pairwise: Algorithm = {
  name: "pairwise",
  summary:
    "One direct message a round: between partners for a power of two, otherwise to the rank so many places ahead.",
  pattern: ({ ranks }) =>
    isPowerOfTwo(ranks)
      ? swapSlots(ranks)
      : inRounds(ranks, ranks - 1, MOVE, (rank, round) => sendAhead(ranks, rank, round + 1)),
  cost: () => "(p − 1)(α + nβ)",
};
