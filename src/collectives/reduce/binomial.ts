import { reversed } from "../algorithm.ts";
import { binomial as broadcast } from "../broadcast/binomial.ts";

export const binomial = reversed(broadcast, {
  summary: "Sums up a binomial tree over the ranks counted from the root.",
  cost: () => "L(α + nβ + nγ)",
});
