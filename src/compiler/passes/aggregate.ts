import { merge, type Merger } from "./merge.ts";
import type { Pass } from "./pass.ts";

const MERGER: Merger = {
  change: "Aggregation",
  gain: "one message wherever sender and receiver are the same, for fewer start-ups at the price of packing.",
  alike: (a, b) => a.collective === b.collective && (a.collective ?? "alltoall") === "alltoall",
  parts: (fetches) => fetches.flatMap(({ parts }) => parts),
};

/** Packs everything that one rank sends another at one point into a single message. */
export const aggregate: Pass = (spmd, context) => merge(spmd, MERGER, context);
