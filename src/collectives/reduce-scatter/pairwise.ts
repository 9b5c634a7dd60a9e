import { reversed } from "../algorithm.ts";
import { pairwise as allgather } from "../allgather/pairwise.ts";

export const pairwise = reversed(allgather, {
  summary: "Each rank sends every other its share directly.",
  cost: () => "(p − 1)α + fn(β + γ)",
});
