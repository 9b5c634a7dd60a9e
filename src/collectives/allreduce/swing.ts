import { lacksTorus, type Algorithm } from "../algorithm.ts";
import { thereAndBack, together } from "../compose.ts";
import { doublingBackwards } from "../patterns/exchange.ts";
import { swingPairings } from "../patterns/swing.ts";
import type { Problem } from "../problem.ts";

export const swing: Algorithm = {
  name: "swing",
  summary: "Halving and doubling between partners 1, −1, 3, −5, … places away on a torus.",
  lacks: lacksTorus,
  pattern: (problem) =>
    together(swingPairings(problem).map((pairing) => thereAndBack(doublingBackwards(problem.ranks, pairing)))),
  cost: (problem) => `2Lα + 2fnβ${overPorts(problem)} + fnγ`,
};

export function overPorts(problem: Problem): string {
  const parts = swingPairings(problem).length;
  return parts === 1 ? "" : `/${parts}`;
}
