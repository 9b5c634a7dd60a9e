import { byRanks, type Algorithm } from "../algorithm.ts";
import { sequence } from "../compose.ts";
import { dual } from "../pattern.ts";
import { doubling } from "../patterns/exchange.ts";
import { Fold } from "../patterns/fold.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary: "Recursive doubling: partners swap all that they have.",
  pattern({ ranks }) {
    const fold = new Fold(ranks);
    return sequence(dual(fold.shareOut()), fold.onCoreShares(doubling(fold.core)), fold.copyOut());
  },
  cost: byRanks("Lα + fnβ", "(L + 1)α + 2nβ"),
};
