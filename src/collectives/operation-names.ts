/** Apart from the registry, so that a scenario can be checked without loading any algorithm. */
export const OPERATION_NAMES = [
  "broadcast",
  "reduce",
  "scatter",
  "gather",
  "allgather",
  "reduce-scatter",
  "allreduce",
  "alltoall",
  "scan",
  "barrier",
  "shift",
  "butterfly",
] as const;

export type OperationName = (typeof OPERATION_NAMES)[number];
