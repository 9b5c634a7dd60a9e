import { reversed } from "../algorithm.ts";
import { bucket as allgather } from "../allgather/bucket.ts";

export const bucket = reversed(allgather, {
  summary: "Passes partial sums round a ring.",
  cost: () => "(p − 1)α + fn(β + γ)",
});
