import { ChunkWriter } from "../schedule/chunk-writer.ts";
import type { Chunk, Schedule } from "../schedule/schedule.ts";
import { isContiguous, type Blocks } from "./blocks.ts";
import { roundsOf, type Pattern, type Round } from "./pattern.ts";

/** A pattern with sizes: a whole collective, or one part of a larger computation. */
export interface Stage {
  readonly pattern: Pattern;
  readonly bytesOf: (blocks: Blocks) => number;
  /** Whether even a single block is spread through memory, and has to be packed. */
  readonly strided?: boolean;
  /** Arithmetic operations that a rank does after its last round. */
  readonly work?: (rank: number) => number;
}

/** Enough to make a pull worth its cost, and few enough that all ranks' pending operations stay small. */
const OPERATIONS_A_PULL = 24;

type Action = (rank: number, chunk: ChunkWriter) => void;

/** Writes a rank's rounds as it reaches them. A message's origin is its round, and its payload its place in the step. */
export function scheduleOf(ranks: number, stages: readonly Stage[]): Schedule {
  const actions: Action[] = [];
  let rounds = 0;
  for (const stage of stages) {
    const { pattern, work } = stage;
    for (const round of roundsOf(pattern)) actions.push(roundWriter(round, rounds++, stage));
    if (work) actions.push((rank, chunk) => chunk.compute(rank, work(rank)));
  }
  const next = new Int32Array(ranks);
  const chunk = new ChunkWriter();
  return {
    ranks,
    pull(rank): Chunk | undefined {
      chunk.clear();
      while (chunk.length < OPERATIONS_A_PULL && next[rank] < actions.length) actions[next[rank]++](rank, chunk);
      return chunk.length > 0 ? chunk : undefined;
    },
  };
}

function roundWriter({ step, combines }: Round, origin: number, { bytesOf, strided }: Stage): Action {
  return (rank, chunk) => {
    const { sends, receives } = step(rank);
    for (let index = 0; index < sends.length; index++) {
      const { peer, blocks } = sends[index];
      const bytes = bytesOf(blocks);
      if (strided || !isContiguous(blocks)) chunk.copy(rank, bytes, origin);
      chunk.send(rank, peer, bytes, origin, index);
    }
    for (const { peer, blocks, alsoInto } of receives) {
      const bytes = bytesOf(blocks);
      chunk.receive(rank, peer, bytes, origin);
      // Combining reads the message where it arrived, so only a plain receive has to unpack.
      if (combines) chunk.combine(rank, alsoInto ? 2 * bytes : bytes, origin);
      else if (strided || !isContiguous(blocks)) chunk.copy(rank, bytes, origin);
    }
  };
}

/** Roughly how many steps and messages a simulation takes, judged by one rank in the middle of each phase. */
export function effortOf(ranks: number, stages: readonly Stage[]): number {
  const phases = stages.flatMap(({ pattern }) => pattern.phases);
  return phases.reduce(
    (sum, { rounds, step }) => sum + ranks * rounds * Math.max(1, step(ranks - 1, rounds >> 1).receives.length),
    0,
  );
}
