import type { Algorithm } from "../algorithm.ts";
import { inRounds, merged, MOVE } from "../pattern.ts";
import { portCount } from "../problem.ts";
import { wholeTransfers } from "../symbols.ts";
import { movingAxes, shiftAlong, transfersByAxis } from "./axes.ts";

export const concurrent: Algorithm = {
  name: "concurrent",
  summary: "All axes at once, which pays with all ports.",
  pattern(problem) {
    const axes = movingAxes(problem);
    return inRounds(problem.grid.length, Math.min(1, axes.length), MOVE, (rank) =>
      merged(axes.map((axis) => shiftAlong(problem, rank, axis))),
    );
  },
  cost: (problem) => {
    const transfers = transfersByAxis(problem);
    return wholeTransfers(portCount(problem) === 1 ? transfers : [Math.max(0, ...transfers)]);
  },
};
