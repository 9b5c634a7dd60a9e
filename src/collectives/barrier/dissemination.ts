import type { Algorithm } from "../algorithm.ts";
import { bruck as allgather } from "../allgather/bruck.ts";

export const dissemination: Algorithm = {
  name: "dissemination",
  summary: "Each rank hears from the rank 1, 2, 4, … places away.",
  pattern: allgather.pattern,
  cost: () => "Lα",
};
