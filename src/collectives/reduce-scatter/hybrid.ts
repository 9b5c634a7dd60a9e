import { reversed } from "../algorithm.ts";
import { hybrid as allgather } from "../allgather/hybrid.ts";
import { bucketStartUps } from "../patterns/nested.ts";

export const hybrid = reversed(allgather, {
  summary: "Buckets along each axis of a grid of ranks, such as hybrid:4x4.",
  cost: (_, sides) => `${bucketStartUps(sides)}α + fn(β + γ)`,
});
