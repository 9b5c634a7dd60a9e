import { bitsFor } from "../../machine/topology.ts";
import { lacksPowerOfTwo, type Algorithm } from "../algorithm.ts";
import { MOVE } from "../pattern.ts";
import { swapWhole } from "../patterns/exchange.ts";
import { mostTransfers, type Problem } from "../problem.ts";
import { wholeTransfers } from "../symbols.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary: "One stage after another.",
  lacks: lacksPowerOfTwo,
  pattern: ({ ranks }) => swapWhole(ranks, MOVE),
  cost: (problem) => wholeTransfers(transfersByStage(problem)),
};

/** For each stage, how often its slowest message is sent. */
export function transfersByStage(problem: Problem): number[] {
  return Array.from({ length: bitsFor(problem.ranks) }, (_, stage) =>
    mostTransfers(problem, (rank) => rank ^ (1 << stage)),
  );
}
