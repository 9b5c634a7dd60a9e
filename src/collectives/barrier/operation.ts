import { allgather } from "../allgather/operation.ts";
import type { Operation } from "../operation.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";

/** An allgather of empty shares: each rank must have heard, through others or not, from every rank. */
export const barrier: Operation = {
  summary: "No rank goes on before all have arrived.",
  rooted: false,
  vectorBytes: () => 0,
  startsWith: allgather.startsWith,
  endsWith: allgather.endsWith,
  lowerBound: (problem) => boundFormula("Sα", problem),
  algorithms: Object.values(algorithms),
};
