import { byRanks, reversed } from "../algorithm.ts";
import { exchange as broadcast } from "../broadcast/exchange.ts";

export const exchange = reversed(broadcast, {
  summary: "Rabenseifner's: recursive halving, then a gather up a spanning tree.",
  cost: byRanks("2Lα + 2fnβ + fnγ", "(2L − 1)α + (2f + 1)nβ + (f + 1)nγ"),
});
