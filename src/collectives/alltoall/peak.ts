import type { Problem } from "../problem.ts";

/**
 * The least time that the busiest links of a torus or mesh allow an all-to-all, if the ranks fill one. Those links cross
 * the middle of its longest side.
 */
export function peakTime({ ranks, bytes, machine, topology: { shape, nodes } }: Problem): number | undefined {
  if ((shape.kind !== "torus" && shape.kind !== "mesh") || ranks !== nodes) return undefined;
  const side = Math.max(...shape.sides);
  const pairsOnLink = (ranks * (side - (side % 2) / side)) / (shape.kind === "torus" ? 8 : 4);
  const perByte = bytes > machine.shortLimit ? machine.beta : machine.shortBeta;
  return (pairsOnLink * bytes * perByte) / (machine.switching === "cut-through" ? machine.linkSpeedup : 1);
}
