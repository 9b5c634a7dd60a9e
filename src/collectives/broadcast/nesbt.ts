import { bitsFor } from "../../machine/topology.ts";
import { lacksCube, type Algorithm } from "../algorithm.ts";
import { translatedTo } from "../patterns/cube.ts";
import { pipeline, type Tree } from "../patterns/pipeline.ts";
import { highestBit, rotateBits } from "../powers.ts";
import { PACKETS } from "../tuning.ts";

export const nesbt: Algorithm = {
  name: "nesbt",
  summary:
    "Streams packets down Johnsson and Ho's edge-disjoint spanning binomial trees, one for each dimension of the cube.",
  lacks: lacksCube,
  tuning: PACKETS,
  pattern({ ranks, root, machine }, [packets]) {
    const dimensions = bitsFor(ranks);
    const onePort = machine.ports === "one";
    // With one port the trees start a round apart, and then each round uses a single dimension.
    const trees = Array.from({ length: dimensions }, (_, first) =>
      edgeDisjointTree(dimensions, first, onePort ? first : 0),
    );
    return translatedTo(
      root,
      onePort ? pipeline(ranks, trees, packets, dimensions) : pipeline(ranks, trees, packets * dimensions, 1),
    );
  },
  cost: ({ ranks, machine }) => {
    if (ranks === 2) return "Kα + nβ";
    return machine.ports === "one" ? "(K + L)(α + nβ/K)" : "(K + L)(α + nβ/(LK))";
  },
};

/** Crosses dimension `first`, spreads through that half of the cube by the dimensions that follow, and crosses back. */
function edgeDisjointTree(dimensions: number, first: number, start: number): Tree {
  return (rank) => {
    const turned = rotateBits(rank, dimensions - first, dimensions);
    const steps = turned & 1 ? highestBit(turned) : dimensions;
    return { parent: rank ^ (1 << ((first + steps) % dimensions)), round: start + steps };
  };
}
