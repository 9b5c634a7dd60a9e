import { reversed } from "../algorithm.ts";
import { mst as allgather } from "../allgather/mst.ts";

export const mst = reversed(allgather, {
  summary: "Reduces up a spanning tree, then scatters down it.",
  cost: () => "2Lα + (L + f)nβ + Lnγ",
});
