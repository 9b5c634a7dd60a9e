import { everyRank, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const reduce: Operation = {
  summary: "The root gets the sum of the ranks' vectors.",
  rooted: true,
  endsWith: (problem, rank) => (rank === problem.root ? everyRank(problem) : undefined),
  lowerBound: (problem) => boundFormula("max(Sα, nβ/k, fnγ)", problem),
  algorithms: Object.values(algorithms),
};
