import { reversed } from "../algorithm.ts";
import { binomial as scatter } from "../scatter/binomial.ts";

export const binomial = reversed(scatter, {
  summary: "A binomial tree over the ranks counted from the root.",
});
