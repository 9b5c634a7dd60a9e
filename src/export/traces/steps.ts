import { refuse } from "../../ir/diagnostic.ts";
import type { MachineParameters } from "../../machine/machine.ts";
import { handshakeTime } from "../../machine/message-cost.ts";
import { ChunkWriter } from "../../schedule/chunk-writer.ts";
import { Operation, type Schedule } from "../../schedule/schedule.ts";

/** A schedule comes in any order of ranks and is written rank by rank, so it is held whole, at 29 bytes each. */
const MOST_OPERATIONS = 1 << 23;

/** What a rank does, in the terms that other simulators have. */
export type Step =
  | { readonly kind: "compute"; readonly operations: number; readonly seconds: number }
  | { readonly kind: "busy"; readonly seconds: number }
  | { readonly kind: "send" | "receive"; readonly peer: number; readonly bytes: number };

export interface Steps {
  readonly ranks: number;
  /** Of the messages between ranks, each once, in rising order. */
  readonly sizes: readonly number[];
  of(rank: number): Iterable<Step>;
}

/** Pulls a whole schedule. Reports its progress between chunks. */
export function* collectSteps(
  schedule: Schedule,
  machine: MachineParameters,
): Generator<{ text: string }, Steps, void> {
  const { ranks } = schedule;
  const all = new ChunkWriter();
  const sizes = new Set<number>();
  for (let starved = 0; starved < ranks; starved++) {
    for (let chunk = schedule.pull(starved); chunk; chunk = schedule.pull(starved)) {
      if (all.length + chunk.length > MOST_OPERATIONS) {
        const limit = `${MOST_OPERATIONS.toLocaleString("en")} operations`;
        refuse("limit", `This run has more than the ${limit} that can be exported. Make it smaller, or optimize it.`);
      }
      const { rank, kind, peer, amount } = chunk;
      for (let at = 0; at < chunk.length; at++) {
        if (kind[at] !== Operation.route) all.append(rank[at], kind[at], peer[at], amount[at], -1, -1);
        if (kind[at] === Operation.send && peer[at] !== rank[at]) sizes.add(amount[at]);
      }
      yield { text: "Listing operations" };
    }
  }

  const first = new Int32Array(ranks).fill(-1);
  const next = new Int32Array(all.length);
  for (let at = all.length - 1; at >= 0; at--) {
    next[at] = first[all.rank[at]];
    first[all.rank[at]] = at;
  }
  return {
    ranks,
    sizes: [...sizes].sort((a, b) => a - b),
    *of(rank) {
      for (let at = first[rank]; at >= 0; at = next[at]) {
        const step = stepAt(all, at, machine);
        if ("peer" in step || step.seconds > 0) yield step;
      }
    },
  };
}

function stepAt(all: ChunkWriter, at: number, machine: MachineParameters): Step {
  const [kind, peer, amount] = [all.kind[at], all.peer[at], all.amount[at]];
  if (kind === Operation.compute) return { kind: "compute", operations: amount, seconds: amount * machine.flop };
  if (kind === Operation.copy) return { kind: "busy", seconds: amount * machine.copy };
  if (kind === Operation.combine) return { kind: "busy", seconds: amount * machine.gamma };
  const sends = kind === Operation.send;
  if (peer !== all.rank[at]) return { kind: sends ? "send" : "receive", peer, bytes: amount };
  // A message to oneself costs only processor time.
  const seconds = sends ? machine.sendOverhead + handshakeTime(machine, amount) : machine.receiveOverhead;
  return { kind: "busy", seconds };
}
