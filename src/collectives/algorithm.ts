import type { Symbols } from "./formula/formula.ts";
import { dual, type Pattern } from "./pattern.ts";
import { isPowerOfTwo } from "./powers.ts";
import type { Problem } from "./problem.ts";
import type { Tuning } from "./tuning.ts";

/** Takes the numbers after the colon in a name such as hybrid:4x4 or chain:32. */
type Design<Result> = (problem: Problem, numbers: readonly number[]) => Result;

/** Neither `pattern` nor `cost` is asked about a single rank. */
export interface Algorithm {
  readonly name: string;
  readonly summary: string;
  /** What it needs and this problem lacks, if anything. */
  readonly lacks?: (problem: Problem) => string | undefined;
  /** Whether it is meant for a network of packets and finite buffers. */
  readonly forPackets?: boolean;
  readonly tuning?: Tuning;
  readonly pattern: Design<Pattern>;
  /** Its time without contention, in the symbols of symbols.ts. */
  readonly cost: Design<string>;
  /** The symbols that its cost uses beyond those. */
  readonly symbols?: Design<Symbols>;
  /** A library's rules are no algorithm of their own, but name one for each problem. */
  readonly uses?: (problem: Problem) => string;
}

/** The same messages backwards: a reduce from a broadcast, a gather from a scatter, and so on. */
export function reversed(algorithm: Algorithm, own: Partial<Algorithm> & Pick<Algorithm, "summary">): Algorithm {
  return { ...algorithm, pattern: (problem, numbers) => dual(algorithm.pattern(problem, numbers)), ...own };
}

export type Method = Pick<Algorithm, "name" | "pattern" | "cost">;

export function baseline(name: string, summary: string, rule: (problem: Problem) => Method): Algorithm {
  return {
    name,
    summary,
    pattern: (problem) => rule(problem).pattern(problem, []),
    cost: (problem) => rule(problem).cost(problem, []),
    uses: (problem) => rule(problem).name,
  };
}

export function lacksPowerOfTwo({ ranks }: Problem): string | undefined {
  return isPowerOfTwo(ranks) ? undefined : `a number of ranks that is a power of two, not ${ranks}`;
}

function lacking(kind: "hypercube" | "torus"): Algorithm["lacks"] {
  return (problem) => {
    const actual = problem.topology.shape.kind;
    return actual === kind ? lacksPowerOfTwo(problem) : `a ${kind}, not a ${actual}`;
  };
}

export const lacksCube = lacking("hypercube");
export const lacksTorus = lacking("torus");

export function lacksGrid({ topology: { shape } }: Problem): string | undefined {
  return shape.kind === "torus" || shape.kind === "mesh" ? undefined : `a torus or mesh, not a ${shape.kind}`;
}

/** Picks a formula: the second has the rounds that fold p into a power of two. */
export const byRanks =
  (powerOfTwo: string, other: string): Design<string> =>
  ({ ranks }) =>
    isPowerOfTwo(ranks) ? powerOfTwo : other;

export const byPorts =
  (one: string, all: string): Design<string> =>
  ({ machine }) =>
    machine.ports === "one" ? one : all;
