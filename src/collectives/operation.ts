import type { Algorithm } from "./algorithm.ts";
import type { Formula } from "./formula/formula.ts";
import type { Pattern } from "./pattern.ts";
import type { Problem } from "./problem.ts";

/** Ranks `first` to `last`, both included. */
export interface Ranks {
  readonly first: number;
  readonly last: number;
}

export const only = (rank: number): Ranks => ({ first: rank, last: rank });

export const everyRank = ({ ranks }: Problem): Ranks => ({ first: 0, last: ranks - 1 });

/** What a collective must do, whichever algorithm does it. */
export interface Operation {
  readonly summary: string;
  readonly rooted: boolean;
  /** The size of all of a rank's blocks, if not the problem's. */
  readonly vectorBytes?: (problem: Problem) => number;
  /** Whether a rank has its own values for a block at the start. Without this, all have them for all. */
  readonly startsWith?: (problem: Problem, rank: number, block: number) => boolean;
  /** The ranks whose values must be summed in this block at this rank in the end, if it matters. */
  readonly endsWith: (problem: Problem, rank: number, block: number, pattern: Pattern) => Ranks | undefined;
  /** Each term alone is a bound, so the largest is. Not asked about a single rank. */
  readonly lowerBound: (problem: Problem) => Formula;
  /** The algorithms that `auto` keeps to where simulations are long, if experience names some. */
  readonly shortlist?: (problem: Problem) => string[] | undefined;
  readonly algorithms: readonly Algorithm[];
}
