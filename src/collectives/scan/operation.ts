import type { Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const scan: Operation = {
  summary: "Each rank gets the sum of its own vector and those of the ranks before it.",
  rooted: false,
  endsWith: (_problem, rank, block, { blocks, buffers = 1 }) =>
    block < blocks / buffers ? { first: 0, last: rank } : undefined,
  lowerBound: (problem) => boundFormula("max(Sα, nβ/k, fnγ)", problem),
  algorithms: Object.values(algorithms),
};
