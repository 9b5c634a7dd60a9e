import { only, type Operation } from "../operation.ts";
import { scatter } from "../scatter/operation.ts";
import * as algorithms from "./algorithms.ts";

export const gather: Operation = {
  summary: "The root collects every rank's share.",
  rooted: true,
  startsWith: ({ ranks }, rank, block) => block % ranks === rank,
  endsWith: ({ ranks, root }, rank, block) => (rank === root ? only(block % ranks) : undefined),
  lowerBound: scatter.lowerBound,
  algorithms: Object.values(algorithms),
};
