import { only, type Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

export const allgather: Operation = {
  summary: "Every rank collects every rank's share.",
  rooted: false,
  startsWith: ({ ranks }, rank, block) => block % ranks === rank,
  endsWith: ({ ranks }, _rank, block) => only(block % ranks),
  lowerBound: (problem) => boundFormula("max(Sα, fnβ/k)", problem),
  algorithms: Object.values(algorithms),
};
