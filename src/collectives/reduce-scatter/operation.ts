import { everyRank, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const reduceScatter: Operation = {
  summary: "Sums the ranks' vectors and leaves each rank its share of the sum.",
  rooted: false,
  endsWith: (problem, rank, block) => (block % problem.ranks === rank ? everyRank(problem) : undefined),
  lowerBound: (problem) => boundFormula("max(Sα, fnβ/k, fnγ)", problem),
  algorithms: Object.values(algorithms),
};
