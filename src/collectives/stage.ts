import { packetCount } from "../machine/packet-cost.ts";
import { ChunkWriter } from "../schedule/chunk-writer.ts";
import type { Chunk, Schedule } from "../schedule/schedule.ts";
import { isContiguous, type Blocks } from "./blocks.ts";
import { IDLE, type Pattern, type Phase, type Step } from "./pattern.ts";
import type { Problem } from "./problem.ts";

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
    for (const phase of pattern.phases) {
      for (const action of phaseWriters(phase, rounds, stage)) actions.push(action);
      rounds += phase.rounds;
    }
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

/** One action for each round, and with a lead some more, in which the last rounds are received. */
function phaseWriters(phase: Phase, firstRound: number, stage: Stage): Action[] {
  const { rounds, step, routing, combines } = phase;
  const lead = Math.min(phase.lead ?? 0, rounds - 1);
  const { bytesOf, strided } = stage;

  function send(rank: number, { sends }: Step, origin: number, chunk: ChunkWriter): void {
    for (let index = 0; index < sends.length; index++) {
      const { peer, blocks } = sends[index];
      const bytes = bytesOf(blocks);
      if (strided || !isContiguous(blocks)) chunk.copy(rank, bytes, origin);
      chunk.send(rank, peer, bytes, origin, index);
    }
  }

  function receive(rank: number, { receives }: Step, origin: number, chunk: ChunkWriter): void {
    for (const { peer, blocks, alsoInto } of receives) {
      const bytes = bytesOf(blocks);
      chunk.receive(rank, peer, bytes, origin);
      // Combining reads the message where it arrived, so only a plain receive has to unpack.
      if (combines) chunk.combine(rank, alsoInto ? 2 * bytes : bytes, origin);
      else if (strided || !isContiguous(blocks)) chunk.copy(rank, bytes, origin);
    }
  }

  return Array.from({ length: rounds + lead }, (_, round): Action => (rank, chunk) => {
    if (routing && round === 0) chunk.route(rank, routing);
    const own = round < rounds ? step(rank, round) : IDLE;
    send(rank, own, firstRound + round, chunk);
    if (routing && round === rounds - 1) chunk.route(rank, "usual");
    if (round >= lead) receive(rank, lead === 0 ? own : step(rank, round - lead), firstRound + round - lead, chunk);
  });
}

/** Simulating a packet's hop takes about this share of the time that a message does. */
const HOP_EFFORT = 1 / 4;

type Site = Pick<Problem, "ranks" | "machine" | "topology" | "nodeOfRank" | "inPackets">;

/** Rounds of a phase by which its packets are judged. In a tree a rank is at work in only a few. */
const SAMPLED_ROUNDS = 32;

/** The hops of all packets in a phase, judged by the last rank. */
function packetHops(
  { ranks, machine, topology, nodeOfRank }: Site,
  { rounds, step }: Phase,
  { bytesOf }: Stage,
): number {
  const stride = Math.ceil(rounds / SAMPLED_ROUNDS);
  let hops = 0;
  for (let round = 0; round < rounds; round += stride) {
    const { sends, receives } = step(ranks - 1, round);
    for (const { peer, blocks } of [...sends, ...receives]) {
      hops += packetCount(machine, bytesOf(blocks)) * topology.distance(nodeOfRank[peer], nodeOfRank[ranks - 1]);
    }
  }
  return (ranks * stride * hops) / 2;
}

/** Roughly how many steps and messages a simulation takes, judged by one rank in the middle of each phase. */
export function effortOf(site: Site, stages: readonly Stage[]): number {
  const { ranks, inPackets } = site;
  const efforts = stages.flatMap((stage) =>
    stage.pattern.phases.map((phase) => {
      const messages = Math.max(1, phase.step(ranks - 1, phase.rounds >> 1).receives.length);
      return ranks * phase.rounds * messages + (inPackets ? HOP_EFFORT * packetHops(site, phase, stage) : 0);
    }),
  );
  return efforts.reduce((sum, effort) => sum + effort, 0);
}
