import { BlockMemory, deliver } from "../deliver.ts";
import type { Formula } from "../formula/formula.ts";
import { roundsOf } from "../pattern.ts";
import type { Stage } from "../stage.ts";

export const ALLOCATIONS = ["consecutive", "cyclic"] as const;
export type Allocation = (typeof ALLOCATIONS)[number];

/** One way to do a study's computation. */
export interface Design {
  /** What sets it apart, by the name of the choice. */
  readonly choices: Readonly<Record<string, string>>;
  /** First axis fastest. */
  readonly grid: readonly number[];
  readonly stages: readonly Stage[];
  readonly formula: Formula;
  /**
   * Does the computation on seeded numbers, which move between ranks only by the given stages' messages. Returns the
   * largest error relative to the largest result; NaN if data was missing.
   */
  readonly check: (stages: readonly Stage[], seed: number) => number;
  /** Roughly how many arithmetic operations that takes. */
  readonly checkEffort: number;
}

/** Fills each rank's blocks, runs a stage's rounds on them, and gives what each rank then holds. */
export function carryOut<Value>(
  { pattern }: Stage,
  ranks: number,
  blocksOf: (rank: number) => Iterable<readonly [number, Value]>,
  add: (own: Value, received: Value) => Value = (own) => own,
): Map<number, Value>[] {
  const memory = new BlockMemory(ranks, add);
  memory.held.forEach((held, rank) => {
    for (const [block, value] of blocksOf(rank)) held.set(block, value);
  });
  const paired = roundsOf(pattern).every((round) => deliver(ranks, round, memory) === undefined);
  return paired ? memory.held : memory.held.map(() => new Map());
}

/** The whole numbers below `count`. */
export const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
