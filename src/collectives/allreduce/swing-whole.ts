import { lacksTorus, type Algorithm } from "../algorithm.ts";
import { together } from "../compose.ts";
import { ACCUMULATE } from "../pattern.ts";
import { swapWhole } from "../patterns/exchange.ts";
import { swingPairings } from "../patterns/swing.ts";
import { overPorts } from "./swing.ts";

export const swingWhole: Algorithm = {
  name: "swing-whole",
  summary: "Swing's partners swap and sum the whole vector, for short vectors.",
  lacks: lacksTorus,
  pattern: (problem) =>
    together(swingPairings(problem).map((pairing) => swapWhole(problem.ranks, ACCUMULATE, pairing))),
  cost: (problem) => `L(α + nβ${overPorts(problem)} + nγ)`,
};
