import { byRanks, type Algorithm } from "../algorithm.ts";
import { exchange as allgather } from "../allgather/exchange.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary: "Partners signal each other across each dimension.",
  pattern: allgather.pattern,
  cost: byRanks("Lα", "(L + 1)α"),
};
