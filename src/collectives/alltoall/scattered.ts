import type { Algorithm } from "../algorithm.ts";
import { inRounds, merged, MOVE, type Step } from "../pattern.ts";
import { sendAhead } from "./slots.ts";

/** As in MPICH, where the first batch counts a rank's message to itself. */
const BATCH = 32;

export const scattered: Algorithm = {
  name: "scattered",
  summary: "Direct messages, 32 at a time, each rank starting with another.",
  pattern: ({ ranks }) =>
    inRounds(ranks, Math.ceil(ranks / BATCH), MOVE, (rank, round) => {
      const steps: Step[] = [];
      for (let slot = Math.max(1, round * BATCH); slot < Math.min(ranks, (round + 1) * BATCH); slot++)
        steps.push(sendAhead(ranks, rank, slot));
      return merged(steps);
    }),
  cost: () => "(p − 1)(α + nβ)",
};
