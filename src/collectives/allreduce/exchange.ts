import { byRanks, type Algorithm } from "../algorithm.ts";
import { recursiveDoubling } from "../patterns/exchange.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary: "Recursive doubling: partners swap and sum the whole vector.",
  pattern: ({ ranks }) => recursiveDoubling(ranks),
  cost: byRanks("L(α + nβ + nγ)", "L(α + nβ + nγ) + α + nβ"),
};
