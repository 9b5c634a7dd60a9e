import { powerOfTwoIn } from "../powers.ts";
import type { Tree } from "./pipeline.ts";

/**
 * Two binary trees below rank 0 in which no rank has children in both (Sanders, Speck and Träff). Their edges take
 * turns in even and odd rounds, so that a rank sends one packet and receives one in a round.
 */
export function twoTrees(ranks: number): Tree[] {
  const others = ranks - 1;
  // Edge `tree * ranks + rank` leads to that rank in that tree. Parents come before their children in `order`.
  const parent = new Int32Array(2 * ranks);
  const order: number[] = [];
  const leaving = Array.from({ length: ranks }, (): number[] => []);
  // In-order places, in which only even ones have children. The second tree is the first, moved on by one rank.
  const grow = (tree: number, above: number, before: number, size: number): void => {
    if (size === 0) return;
    const left = powerOfTwoIn(size);
    const rank = ((before + left - 1 + tree) % others) + 1;
    const edge = tree * ranks + rank;
    parent[edge] = above;
    order.push(edge);
    leaving[above].push(edge);
    grow(tree, rank, before, left - 1);
    grow(tree, rank, before + left, size - left);
  };
  for (const tree of [0, 1]) grow(tree, 0, 0, others);

  const parity = alternate(order, (edge) => [(edge + ranks) % (2 * ranks), ...leaving[parent[edge]]]);
  const round = new Int32Array(2 * ranks);
  for (const edge of order) {
    const earliest = parent[edge] === 0 ? 0 : round[edge - (edge % ranks) + parent[edge]] + 1;
    round[edge] = earliest + (earliest % 2 === parity.get(edge) ? 0 : 1);
  }
  return [0, ranks].map((first) => (rank) => ({ parent: parent[first + rank], round: round[first + rank] }));
}

/** Gives rivals opposite parities. They form paths and even cycles, so that always works. */
function alternate(edges: readonly number[], rivalsOf: (edge: number) => number[]): Map<number, number> {
  const parity = new Map<number, number>();
  for (const start of edges) {
    const pending = [[start, 0]];
    for (const [edge, wanted] of pending) {
      if (parity.has(edge)) continue;
      parity.set(edge, wanted);
      for (const rival of rivalsOf(edge)) pending.push([rival, 1 - wanted]);
    }
  }
  return parity;
}
