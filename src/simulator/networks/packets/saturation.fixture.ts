import { randomPermutation } from "../../../machine/random.ts";
import type { TopologyShape } from "../../../machine/topology.ts";
import { machineWith, messagesOf } from "../../schedules.fixture.ts";
import { simulateAtOnce } from "../../simulate.ts";

const [SIDE, NODES, FLITS] = [8, 64, 4];

export interface Traffic {
  readonly name: string;
  readonly topology: TopologyShape;
  /** Of a node's message with this number. */
  readonly target: (node: number, message: number) => number;
  /** Flits a node and cycle: what the busiest link or port allows under each routing, and what BookSim 2 reaches. */
  readonly ideal: { readonly deterministic: number; readonly adaptive: number };
  readonly bookSim: number;
}

const mesh = { kind: "mesh", sides: [SIDE, SIDE] } as const;
const torus = { kind: "torus", sides: [SIDE, SIDE] } as const;
const tree = { kind: "fat-tree", children: [4, 4, 4], parents: [1, 4, 4] } as const;

/** Every node once in each 64 messages, so that no link is under its expected load by luck. */
const uniform: Traffic["target"] = (node, message) =>
  randomPermutation(NODES, node + NODES * Math.floor(message / NODES))[message % NODES];
const transpose: Traffic["target"] = (node) => (node % SIDE) * SIDE + Math.floor(node / SIDE);
const tornado: Traffic["target"] = (node) => ((node + 3) % SIDE) + ((Math.floor(node / SIDE) + 3) % SIDE) * SIDE;

const both = (ideal: number): Traffic["ideal"] => ({ deterministic: ideal, adaptive: ideal });

/** In dimension order 7 transposing nodes share a link. By any route 16 cross the middle on 8 links. */
export const TRAFFIC: readonly Traffic[] = [
  { name: "8×8 mesh, uniform", topology: mesh, target: uniform, ideal: both(1 / 2), bookSim: 0.44 },
  {
    name: "8×8 mesh, transpose",
    topology: mesh,
    target: transpose,
    ideal: { deterministic: 1 / 7, adaptive: 1 / 2 },
    bookSim: 0.14,
  },
  { name: "8×8 torus, uniform", topology: torus, target: uniform, ideal: both(1), bookSim: 0.74 },
  { name: "8×8 torus, tornado", topology: torus, target: tornado, ideal: both(1 / 3), bookSim: 0.26 },
  // A node's port is the limit, and one message in 64 is its own.
  { name: "4-ary 3-tree, uniform", topology: tree, target: uniform, ideal: both(64 / 63), bookSim: 0.76 },
];

/** Flits a node and cycle when all send as fast as they can. Either way a link has BookSim's 64 flits of buffer. */
export function saturation({ topology, target }: Traffic, routing: keyof Traffic["ideal"], packets: number): number {
  const buffers = routing === "adaptive" ? { adaptiveChannels: 7, bufferPackets: 2 } : { bufferPackets: 16 };
  const machine = machineWith({ beta: 1, hop: 1, packetPayload: FLITS, routing, ...buffers });
  const messages = Array.from({ length: NODES * packets }, (_, index) => {
    const node = index % NODES;
    return [node, target(node, Math.floor(index / NODES)), FLITS];
  });
  const { time } = simulateAtOnce(messagesOf(NODES, messages), {
    machine,
    topology,
    network: "packets",
    traceLimit: 0,
  });
  return (packets * FLITS) / time;
}
