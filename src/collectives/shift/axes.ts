import { modulo, single } from "../blocks.ts";
import { lineThrough } from "../compose.ts";
import { passing, type Step } from "../pattern.ts";
import { mostTransfers, type Problem } from "../problem.ts";

/** The axes along which the shift moves anything. */
export function movingAxes({ grid, distance }: Problem): number[] {
  return [...grid.keys()].filter((axis) => distance % grid[axis] !== 0);
}

/** The rank `places` further along an axis, cyclically. */
export function along({ grid }: Problem, rank: number, axis: number, places: number): number {
  const { member, rankOf } = lineThrough(rank, grid, axis);
  return rankOf(modulo(member + places, grid[axis]));
}

export function shiftAlong(problem: Problem, rank: number, axis: number): Step {
  const { distance } = problem;
  return passing(
    along(problem, rank, axis, distance),
    single(axis),
    along(problem, rank, axis, -distance),
    single(axis),
  );
}

/** For each moving axis, how often its slowest message is sent. */
export function transfersByAxis(problem: Problem): number[] {
  return movingAxes(problem).map((axis) =>
    mostTransfers(problem, (rank) => along(problem, rank, axis, problem.distance)),
  );
}
