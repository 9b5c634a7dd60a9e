import { only, type Operation } from "../operation.ts";
import { sourceIn } from "../pattern.ts";
import { boundFormula } from "../symbols.ts";
import * as algorithms from "./algorithms.ts";
import { shortlist } from "./shortlist.ts";

/** A rank has a slot for each distance. It holds the message that goes that far, and in the end the one that came so. */
export const alltoall: Operation = {
  summary: "Every rank has a message of its own for every other.",
  rooted: false,
  vectorBytes: ({ ranks, bytes }) => ranks * bytes,
  endsWith: ({ ranks }, rank, block, pattern) => only(sourceIn(pattern, ranks, rank, block % ranks)),
  lowerBound: (problem) => boundFormula("max(Sα, (p − 1)nβ/k)", problem),
  shortlist,
  algorithms: Object.values(algorithms),
};
