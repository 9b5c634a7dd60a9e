import { byPorts, reversed } from "../algorithm.ts";
import { rotated as allgather } from "../allgather/rotated.ts";

export const rotated = reversed(allgather, {
  summary:
    "All-to-all reduction by rotated binomial trees: each part of a share takes the cube's dimensions in another order.",
  cost: byPorts("L²α + fn(β + γ)", "Lα + fnβ/L + fnγ"),
});
