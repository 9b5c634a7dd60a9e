import { bitsFor } from "../../machine/topology.ts";
import type { Algorithm } from "../algorithm.ts";
import { sequence } from "../compose.ts";
import { dual } from "../pattern.ts";
import { recursiveDoubling } from "../patterns/exchange.ts";
import { bucketStartUps, Nest } from "../patterns/nested.ts";
import { isPowerOfTwo } from "../powers.ts";
import { factorTuning } from "../tuning.ts";

export const hybrid: Algorithm = {
  name: "hybrid",
  summary: "Buckets along the outer axes of a grid of ranks, recursive doubling along the last, and buckets back out.",
  tuning: factorTuning(true),
  pattern(_, sides) {
    const nest = new Nest(sides);
    const buckets = nest.buckets();
    return sequence(dual(buckets), nest.along(nest.outer.length, recursiveDoubling(nest.innermost)), buckets);
  },
  cost: (_, sides) => {
    const nest = new Nest(sides);
    const unfolding = isPowerOfTwo(nest.innermost) ? 0 : 1;
    return nest.cost(2 * bucketStartUps(nest.outer), bitsFor(nest.innermost) + unfolding, true);
  },
};
