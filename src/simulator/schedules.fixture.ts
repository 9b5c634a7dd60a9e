import type { MachineParameters } from "../machine/machine.ts";
import { PRESETS } from "../machine/presets.ts";
import { ChunkWriter } from "../schedule/chunk-writer.ts";
import type { Schedule } from "../schedule/schedule.ts";

/** A machine on which only the given parameters cost anything. */
export function machineWith(changes: Partial<MachineParameters>): MachineParameters {
  return { ...PRESETS.textbook, alpha: 0, beta: 0, shortBeta: 0, gamma: 0, flop: 1, ...changes };
}

/** One stream for all ranks, as a compiled program gives: a chunk for each step. */
export function streamOf(ranks: number, write: (chunk: ChunkWriter, step: number) => void, steps = 1): Schedule {
  const chunk = new ChunkWriter();
  let step = 0;
  return {
    ranks,
    pull() {
      if (step === steps) return undefined;
      chunk.clear();
      write(chunk, step++);
      return chunk;
    },
  };
}

/** Each rank's steps on demand, as a collective gives. */
export function perRank(
  ranks: number,
  steps: number,
  write: (chunk: ChunkWriter, rank: number, step: number) => void,
): Schedule {
  const chunk = new ChunkWriter();
  const done = new Int32Array(ranks);
  return {
    ranks,
    pull(rank) {
      if (done[rank] === steps) return undefined;
      chunk.clear();
      write(chunk, rank, done[rank]++);
      return chunk;
    },
  };
}

/** All the sends, then all the receives. A message is its source, its target and its bytes. */
export function messagesOf(ranks: number, messages: readonly (readonly number[])[]): Schedule {
  return streamOf(ranks, (chunk) => {
    messages.forEach(([source, target, bytes], index) => chunk.send(source, target, bytes, 0, index));
    for (const [source, target, bytes] of messages) chunk.receive(target, source, bytes, 0);
  });
}
