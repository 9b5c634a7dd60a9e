import { bitsFor, product } from "../../machine/topology.ts";
import { modulo } from "../blocks.ts";
import { lineThrough } from "../compose.ts";
import type { Problem } from "../problem.ts";
import type { Pairing } from "./exchange.ts";

/** 1, −1, 3, −5, 11, …: a third shorter than the distances of recursive doubling. */
const swingBy = (step: number): number => (step === 0 ? 1 : 1 - 2 * swingBy(step - 1));

/**
 * Swing's pairings, which take the axes of a torus in turn. With all ports there is one that starts out along each
 * direction of each axis. Ranks that don't fill the torus are treated as one ring.
 */
export function swingPairings({ ranks, topology: { shape }, machine }: Problem): Pairing[] {
  const filled = shape.kind === "torus" && product(shape.sides) === ranks;
  const sides = filled ? shape.sides.filter((side) => side > 1) : [ranks];
  if (machine.ports === "one") return [pairing(sides, 0, 1)];
  // On a ring of two, both directions lead to the same partner by the same link.
  const directions = sides.every((side) => side === 2) ? [1] : [1, -1];
  return sides.flatMap((_, axis) => directions.map((direction) => pairing(sides, axis, direction)));
}

function pairing(sides: readonly number[], firstAxis: number, direction: number): Pairing {
  const axes = sides.map((_, turn) => (firstAxis + turn) % sides.length);
  const moves = Array.from({ length: bitsFor(Math.max(...sides)) }, (_, step) =>
    axes.filter((axis) => 1 << step < sides[axis]).map((axis) => ({ axis, by: direction * swingBy(step) })),
  ).flat();
  return (rank, round) => {
    const { axis, by } = moves[round];
    const { member, rankOf } = lineThrough(rank, sides, axis);
    return rankOf(modulo(member + (member % 2 === 0 ? by : -by), sides[axis]));
  };
}
