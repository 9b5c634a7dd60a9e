import { reversed } from "../algorithm.ts";
import { nesbt as broadcast } from "../broadcast/nesbt.ts";

export const nesbt = reversed(broadcast, {
  summary: "Streams packets up Johnsson and Ho's edge-disjoint spanning binomial trees.",
  cost: (problem) => `${broadcast.cost(problem, [])} + (K + L − 1)nγ/K`,
});
