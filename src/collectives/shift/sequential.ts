import type { Algorithm } from "../algorithm.ts";
import { inRounds, MOVE } from "../pattern.ts";
import { wholeTransfers } from "../symbols.ts";
import { movingAxes, shiftAlong, transfersByAxis } from "./axes.ts";

export const sequential: Algorithm = {
  name: "sequential",
  summary: "One axis after another.",
  pattern(problem) {
    const axes = movingAxes(problem);
    return inRounds(problem.grid.length, axes.length, MOVE, (rank, round) => shiftAlong(problem, rank, axes[round]));
  },
  cost: (problem) => wholeTransfers(transfersByAxis(problem)),
};
