import { bitsFor } from "../../machine/topology.ts";
import { lacksCube, type Algorithm } from "../algorithm.ts";
import { single, subcube, type Blocks } from "../blocks.ts";
import { COPY, inRounds, passing, type Pattern } from "../pattern.ts";
import { rotations } from "../patterns/cube.ts";

export const nesbt: Algorithm = {
  name: "nesbt",
  summary: "All-to-all broadcast by edge-disjoint binomial trees from every rank.",
  lacks: lacksCube,
  pattern: ({ ranks }) => rotations(ranks, 0, () => treesAcrossTop(ranks)),
  cost: ({ ranks, machine }) => {
    if (ranks === 2) return "α + fnβ";
    return machine.ports === "one" ? "L(L + 1)α + fnβ" : "(L + 1)α + fnβ/L";
  },
};

/** Each share crosses the highest dimension, spreads through that half of the cube, and crosses back. */
function treesAcrossTop(ranks: number): Pattern {
  const top = ranks / 2;
  const lower = bitsFor(top);
  const sent = (rank: number, round: number): Blocks => {
    if (round === 0) return single(rank);
    if (round <= lower) return subcube(rank ^ top, (1 << (round - 1)) - 1);
    // All of the other half's shares but the receiver's own.
    return Array.from({ length: lower }, (_, bit) => subcube(rank ^ top ^ (1 << bit), (1 << bit) - 1)).flat();
  };
  return inRounds(ranks, lower === 0 ? 1 : lower + 2, COPY, (rank, round) => {
    const partner = rank ^ (round === 0 ? top : 1 << (round - 1));
    return passing(partner, sent(rank, round), partner, sent(partner, round));
  });
}
