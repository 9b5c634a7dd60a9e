import { product } from "../../machine/topology.ts";
import type { Algorithm } from "../algorithm.ts";
import { range } from "../blocks.ts";
import { lineThrough, sequence, within } from "../compose.ts";
import type { Pattern } from "../pattern.ts";
import { bucketStartUps } from "../patterns/nested.ts";
import { ring } from "../patterns/ring.ts";
import { factorTuning } from "../tuning.ts";

export const hybrid: Algorithm = {
  name: "hybrid",
  summary: "Buckets along each axis of a grid of ranks, such as hybrid:4x4.",
  tuning: factorTuning(false),
  pattern: ({ ranks }, sides) => sequence(...sides.map((_, axis) => bucketsAlong(ranks, sides, axis))),
  cost: (_, sides) => `${bucketStartUps(sides)}α + fnβ`,
};

/** By now a rank has the shares of all ranks that differ from it along earlier axes, and those are consecutive. */
function bucketsAlong(ranks: number, sides: readonly number[], axis: number): Pattern {
  const width = product(sides.slice(0, axis));
  return within(ring(sides[axis]), ranks, (rank) => {
    const first = rank - (rank % (width * sides[axis]));
    const { member, rankOf } = lineThrough(rank, sides, axis);
    return { member, rankOf, blocksOf: (start, end) => range(first + start * width, first + end * width) };
  });
}
