import { reversed } from "../algorithm.ts";
import { rotated as scatter } from "../scatter/rotated.ts";

export const rotated = reversed(scatter, {
  summary: "A binomial tree for each dimension of the cube, all at once, each with a part of every share.",
});
