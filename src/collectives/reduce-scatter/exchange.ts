import { byRanks, reversed } from "../algorithm.ts";
import { exchange as allgather } from "../allgather/exchange.ts";

export const exchange = reversed(allgather, {
  summary: "Recursive halving: partners swap the halves that are the other's to sum.",
  cost: byRanks("Lα + fn(β + γ)", "(L + 1)α + 2n(β + γ)"),
});
