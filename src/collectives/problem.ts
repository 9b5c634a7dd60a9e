import type { MachineParameters } from "../machine/machine.ts";
import type { Topology } from "../machine/topology.ts";

/** One call of a collective, and where it runs. */
export interface Problem {
  readonly ranks: number;
  /** The whole vector; in an all-to-all, one pair's message; in a shift, one axis's. */
  readonly bytes: number;
  readonly root: number;
  /** The ranks as a grid, first axis fastest. A shift runs along each of its axes. */
  readonly grid: readonly number[];
  /** How far a shift goes. */
  readonly distance: number;
  readonly machine: MachineParameters;
  readonly topology: Topology;
  readonly nodeOfRank: Int32Array;
  /** Whether the network cuts messages into packets. */
  readonly inPackets?: boolean;
}

/** A vector is cut between its numbers, which take 8 bytes, or as few as its size calls for. */
export const elementBytes = ({ bytes }: Problem): number => [8, 4, 2].find((size) => bytes % size === 0) ?? 1;

/** How many messages a node can send at a time. */
export function portCount({ machine, topology: { shape } }: Problem): number {
  if (machine.ports === "one" || shape.kind === "fat-tree") return 1;
  if (shape.kind === "hypercube") return Math.max(1, shape.dimensions);
  return Math.max(1, 2 * shape.sides.filter((side) => side > 1).length);
}

/** The most times that a message from a rank to its partner is sent anew: once, unless every hop stores it. */
export function mostTransfers(problem: Problem, partnerOf: (rank: number) => number): number {
  const { machine, topology, nodeOfRank } = problem;
  if (machine.switching !== "store-and-forward") return 1;
  return nodeOfRank.reduce(
    (most, node, rank) => Math.max(most, topology.distance(node, nodeOfRank[partnerOf(rank)])),
    1,
  );
}
