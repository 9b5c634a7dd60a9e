import { reversed } from "../algorithm.ts";
import { scatterAllgather as broadcast } from "../broadcast/scatter-allgather.ts";

export const bucket = reversed(broadcast, {
  name: "bucket",
  summary: "Passes partial sums round a ring, then gathers up a spanning tree.",
  cost: () => "(L + p − 1)α + 2fnβ + fnγ",
});
