import { divisorsOf } from "../../collectives/tuning.ts";
import { product } from "../../machine/topology.ts";

/**
 * The grid of `ranks` ranks that cuts a box of these extents with the least surface. Of equals, the one whose first
 * sides are longest, as a torus's are.
 */
export function balancedGrid(ranks: number, extents: readonly number[]): number[] {
  const surface = (grid: number[]): number =>
    grid.reduce((sum, side, d) => sum + (side - 1) / Math.max(1, extents[d]), 0);
  return factorings(ranks, extents.length).reduce((best, grid) =>
    surface(grid) < surface(best) - 1e-12 ? grid : best,
  );
}

/** Every grid of `count` axes, those with the longest first side first. */
export function factorings(ranks: number, count: number): number[][] {
  if (count <= 1) return [[ranks]];
  return divisorsOf(ranks)
    .reverse()
    .flatMap((side) => factorings(ranks / side, count - 1).map((rest) => [side, ...rest]));
}

/** The same ranks as a grid of `count` axes: surplus axes merge into the last, and missing ones have one rank. */
export function reshaped(grid: readonly number[], count: number): number[] {
  return Array.from({ length: count }, (_, d) => product(d === count - 1 ? grid.slice(d) : grid.slice(d, d + 1)));
}
