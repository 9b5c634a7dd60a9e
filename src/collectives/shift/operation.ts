import { counted } from "../formula/formula.ts";
import { only, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";
import { along, movingAxes } from "./axes.ts";

export const shift: Operation = {
  summary: "Each rank sends a vector along each axis of the grid, cyclically.",
  rooted: false,
  vectorBytes: ({ grid, bytes }) => grid.length * bytes,
  endsWith: (problem, rank, axis) => only(along(problem, rank, axis, -problem.distance)),
  lowerBound(problem) {
    const axes = movingAxes(problem).length;
    return boundFormula(axes === 0 ? "0" : "max(α, anβ/k)", problem, { a: counted(axes, "axes") });
  },
  algorithms: Object.values(algorithms),
};
