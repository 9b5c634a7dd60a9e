import { reversed } from "../algorithm.ts";
import { mst as scatter } from "../scatter/mst.ts";

export const mst = reversed(scatter, {
  summary: "Halves join in each round, and their shares with them.",
});
