import { baseline, type Method } from "../algorithm.ts";
import { bucket } from "../allgather/bucket.ts";
import { exchange } from "../allgather/exchange.ts";
import { fromRoot, sequence } from "../compose.ts";
import { binomialTree } from "../patterns/tree.ts";
import { isPowerOfTwo } from "../powers.ts";
import { binomial } from "./binomial.ts";

function scatterThen(name: string, allgather: Method): Method {
  return {
    name,
    pattern(problem) {
      const { ranks, root } = problem;
      return fromRoot(sequence(binomialTree(ranks, 0, "shares"), allgather.pattern(problem, [])), ranks, root);
    },
    cost: (problem) => `Lα + fnβ + ${allgather.cost(problem, [])}`,
  };
}

const scatterDoubling = scatterThen("binomial scatter, doubling", exchange);
const scatterRing = scatterThen("binomial scatter, ring", bucket);

export const mpich = baseline(
  "mpich",
  "MPICH today: binomial below 8 ranks or to 12,288 B; scatter and doubling to 512 KiB for a power of two; else scatter and ring.",
  ({ ranks, bytes }) => {
    if (ranks < 8 || bytes <= 12_288) return binomial;
    return isPowerOfTwo(ranks) && bytes <= 524_288 ? scatterDoubling : scatterRing;
  },
);

export const mpich125 = baseline(
  "mpich-1.2.5",
  "MPICH 1.2.5: binomial below 12,288 B on at most 8 ranks; else scatter and doubling.",
  ({ ranks, bytes }) => (bytes < 12_288 && ranks <= 8 ? binomial : scatterDoubling),
);

export const mpich124 = baseline("mpich-1.2.4", "MPICH 1.2.4: a binomial tree.", () => binomial);
