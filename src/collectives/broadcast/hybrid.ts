import { bitsFor } from "../../machine/topology.ts";
import type { Algorithm } from "../algorithm.ts";
import { sequence } from "../compose.ts";
import { bucketStartUps, Nest } from "../patterns/nested.ts";
import { spanningTree } from "../patterns/tree.ts";
import { factorTuning } from "../tuning.ts";

export const hybrid: Algorithm = {
  name: "hybrid",
  summary:
    "Scatters along the outer axes of a grid of ranks, broadcasts by a tree along the last, and gathers by buckets.",
  tuning: factorTuning(true),
  pattern({ root }, sides) {
    const nest = new Nest(sides);
    const trees = sides.map((side, axis) => {
      const load = axis < nest.outer.length ? "shares" : "whole";
      return nest.along(axis, spanningTree(side, nest.coordinate(root, axis), load), root);
    });
    return sequence(...trees, nest.buckets());
  },
  cost: (_, sides) => treeHybridCost(sides, false),
};

export function treeHybridCost(sides: readonly number[], sums: boolean): string {
  const nest = new Nest(sides);
  const levels = nest.outer.reduce((sum, side) => sum + bitsFor(side), 0);
  return nest.cost(levels + bucketStartUps(nest.outer), bitsFor(nest.innermost), sums);
}
