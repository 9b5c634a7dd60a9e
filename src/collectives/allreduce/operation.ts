import { everyRank, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const allreduce: Operation = {
  summary: "Every rank gets the sum of the ranks' vectors.",
  rooted: false,
  endsWith: everyRank,
  lowerBound: (problem) => boundFormula("max(Sα, 2fnβ/k, fnγ)", problem),
  algorithms: Object.values(algorithms),
};
