import { byRanks, type Algorithm } from "../algorithm.ts";
import { thereAndBack } from "../compose.ts";
import { doublingBackwards, foldedAllreduce } from "../patterns/exchange.ts";

export const halvingDoubling: Algorithm = {
  name: "halving-doubling",
  summary: "Rabenseifner's: a reduce-scatter by halving, then an allgather by doubling.",
  pattern: ({ ranks }) => foldedAllreduce(ranks, (core) => thereAndBack(doublingBackwards(core))),
  cost: byRanks("2Lα + 2fnβ + fnγ", "2Lα + (f + 1)n(2β + γ)"),
};
