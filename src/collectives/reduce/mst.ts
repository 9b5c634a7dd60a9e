import { reversed } from "../algorithm.ts";
import { mst as broadcast } from "../broadcast/mst.ts";

export const mst = reversed(broadcast, {
  summary: "Sums up a minimum spanning tree. On a cube, the spanning binomial tree.",
  cost: () => "L(α + nβ + nγ)",
});
