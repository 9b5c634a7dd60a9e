import type { Algorithm } from "../algorithm.ts";
import { mst as allgather } from "../allgather/mst.ts";

export const mst: Algorithm = {
  name: "mst",
  summary: "Signals go up a spanning tree and back down.",
  pattern: allgather.pattern,
  cost: () => "2Lα",
};
