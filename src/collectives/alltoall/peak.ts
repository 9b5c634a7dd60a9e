import { longestSide } from "../../machine/longest-side.ts";
import { linkShare, packedBytes } from "../../machine/packet-cost.ts";
import type { Problem } from "../problem.ts";

/** What a message costs a link, counted in bytes at β: with its headers and padding, and less where links are fast. */
export function linkBytes({ machine, inPackets }: Problem, bytes: number): number {
  return (inPackets ? packedBytes(machine, bytes) : bytes) * linkShare(machine);
}

/**
 * The least time that the busiest links of a torus or mesh allow an all-to-all that sends each pair's message by itself,
 * if the ranks fill one. Those links cross the middle of its longest side.
 */
export function peakTime(problem: Problem): number | undefined {
  const { ranks, bytes, machine, topology } = problem;
  const side = longestSide(topology.shape);
  if (!side || ranks !== topology.nodes) return undefined;
  return (
    ranks * side.load * linkBytes(problem, bytes) * (bytes > machine.shortLimit ? machine.beta : machine.shortBeta)
  );
}
