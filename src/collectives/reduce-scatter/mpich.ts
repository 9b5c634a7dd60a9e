import { bitsFor } from "../../machine/topology.ts";
import { baseline, byRanks, type Method } from "../algorithm.ts";
import { range, type Blocks } from "../blocks.ts";
import { sequence } from "../compose.ts";
import { ACCUMULATE, dual, inRounds, passing } from "../pattern.ts";
import { Fold } from "../patterns/fold.ts";
import { binomialTree } from "../patterns/tree.ts";
import { linear } from "../scatter/linear.ts";
import { exchange } from "./exchange.ts";
import { pairwise } from "./pairwise.ts";

const reduceThenScatter: Method = {
  name: "binomial reduce, linear scatter",
  pattern: (problem) =>
    sequence(dual(binomialTree(problem.ranks, 0, "whole")), linear.pattern({ ...problem, root: 0 }, [])),
  cost: () => "L(α + nβ + nγ) + (p − 1)α + fnβ",
};

/** Partners swap everything but the shares of the ranks that they have heard from. */
const doublingOfTheRest: Method = {
  name: "recursive doubling",
  pattern({ ranks }) {
    const fold = new Fold(ranks);
    const rest = (rank: number, heard: number): Blocks => [
      ...range(0, rank & -heard),
      ...range((rank & -heard) + heard, fold.core),
    ];
    const swaps = inRounds(fold.core, bitsFor(fold.core), ACCUMULATE, (rank, round) => {
      const bit = 1 << round;
      return passing(rank ^ bit, rest(rank, bit), rank ^ bit, rest(rank ^ bit, bit));
    });
    return sequence(dual(fold.copyOut()), fold.onCoreShares(swaps), fold.shareOut());
  },
  cost: byRanks("Lα + (L − f)n(β + γ)", "(L + 1)α + (L − f)n(β + γ) + nβ/p"),
};

export const mpich = baseline("mpich", "MPICH today: halving below 512 KiB, then pairwise.", ({ bytes }) =>
  bytes < 524_288 ? exchange : pairwise,
);

export const mpich125 = baseline(
  "mpich-1.2.5",
  "MPICH 1.2.5: recursive doubling to 512 B, then pairwise.",
  ({ bytes }) => (bytes <= 512 ? doublingOfTheRest : pairwise),
);

export const mpich124 = baseline(
  "mpich-1.2.4",
  "MPICH 1.2.4: reduces to rank 0, which sends each rank its share in turn.",
  () => reduceThenScatter,
);
