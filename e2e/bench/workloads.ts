import { seededRandom } from "../../src/machine/random.ts";
import type { TopologyShape } from "../../src/machine/topology.ts";
import { ChunkWriter } from "../../src/schedule/chunk-writer.ts";
import type { Schedule } from "../../src/schedule/schedule.ts";

const BYTES = 1024;
/** In a step, on average. */
const OPERATIONS = 10_000;

/** In each step a rank computes, sends to its targets, and receives from its sources. */
export interface Workload {
  readonly name: string;
  readonly topology: TopologyShape;
  readonly ranks: number;
  readonly steps: number;
  readonly partners: number;
  target(rank: number, step: number, partner: number): number;
  source(rank: number, step: number, partner: number): number;
}

function halo(side: number, steps: number): Workload {
  const neighbour = (rank: number, _step: number, direction: number): number => {
    const [x, y, move] = [rank % side, Math.floor(rank / side), direction & 1 ? side - 1 : 1];
    return direction < 2 ? ((x + move) % side) + y * side : x + ((y + move) % side) * side;
  };
  const topology = { kind: "torus", sides: [side, side] } as const;
  const name = `halo ${side}×${side}, ${steps} steps`;
  return { name, topology, ranks: side * side, steps, partners: 4, target: neighbour, source: neighbour };
}

function allToAll(x: number, y: number, z: number): Workload {
  const ranks = x * y * z;
  return {
    name: `all-to-all ${x}×${y}×${z}`,
    topology: { kind: "torus", sides: [x, y, z] },
    ranks,
    steps: ranks - 1,
    partners: 1,
    target: (rank, step) => (rank + step + 1) % ranks,
    source: (rank, step) => (rank + ranks - step - 1) % ranks,
  };
}

function allreduce(): Workload {
  const mate = (rank: number, step: number): number => rank ^ (1 << (step % 12));
  const topology = { kind: "fat-tree", children: [16, 16, 16], parents: [1, 16, 16] } as const;
  return { name: "allreduce 4,096 ×10", topology, ranks: 4096, steps: 120, partners: 1, target: mate, source: mate };
}

export const WORKLOADS = {
  halo: halo(32, 100),
  allToAll: allToAll(8, 8, 8),
  allreduce: allreduce(),
  longHalo: halo(32, 300),
  longAllToAll: allToAll(16, 8, 8),
  wideHalo: halo(256, 5),
  tinyHalo: halo(4, 1),
};

export type WorkloadName = keyof typeof WORKLOADS;

export function messagesOf({ ranks, steps, partners }: Workload): number {
  return ranks * steps * partners;
}

/** One stream, a step to a chunk. Uneven compute times are spread from half to one and a half times the average. */
export function scheduleOf(workload: Workload, uneven: boolean): Schedule {
  const { ranks, steps, partners } = workload;
  const random = seededRandom(1);
  const chunk = new ChunkWriter();
  let step = -1;
  return {
    ranks,
    pull() {
      if (++step >= steps) return undefined;
      chunk.clear();
      for (let rank = 0; rank < ranks; rank++) {
        chunk.compute(rank, uneven ? OPERATIONS * (0.5 + random()) : OPERATIONS);
        for (let each = 0; each < partners; each++) chunk.send(rank, workload.target(rank, step, each), BYTES, 0, each);
      }
      for (let rank = 0; rank < ranks; rank++) {
        for (let each = 0; each < partners; each++) chunk.receive(rank, workload.source(rank, step, each), BYTES, 0);
      }
      return chunk;
    },
  };
}
