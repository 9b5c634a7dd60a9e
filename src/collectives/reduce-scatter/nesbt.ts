import { reversed } from "../algorithm.ts";
import { nesbt as allgather } from "../allgather/nesbt.ts";

export const nesbt = reversed(allgather, {
  summary: "All-to-all reduction by edge-disjoint binomial trees to every rank.",
  cost: (problem) => `${allgather.cost(problem, [])} + fnγ`,
});
