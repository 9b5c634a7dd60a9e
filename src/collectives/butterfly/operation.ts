import { only, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const butterfly: Operation = {
  summary: "The traffic of a butterfly network: in stage s, ranks that differ in bit s swap their vectors.",
  rooted: false,
  endsWith: ({ ranks }, rank) => only(rank ^ (ranks - 1)),
  lowerBound: (problem) => boundFormula("max(Lα, Lnβ/k)", problem),
  algorithms: Object.values(algorithms),
};
