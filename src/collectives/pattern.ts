import type { RoutingName } from "../schedule/schedule.ts";
import { modulo, type Blocks } from "./blocks.ts";

export interface Transfer {
  readonly peer: number;
  /** The same on both ends. */
  readonly blocks: Blocks;
  /** On a receive: further blocks, as many, that the message goes into as well. */
  readonly alsoInto?: Blocks;
}

/** One rank's part in one round. It sends what it held when the round began, then receives in the order given. */
export interface Step {
  readonly sends: readonly Transfer[];
  readonly receives: readonly Transfer[];
}

export const IDLE: Step = { sends: [], receives: [] };

/** What becomes of the blocks in a message. */
export interface Mode {
  /** The sender still holds them afterwards. */
  readonly keeps: boolean;
  /** The receiver adds them to its own, and otherwise replaces its own. */
  readonly combines: boolean;
}

export const COPY: Mode = { keeps: true, combines: false };
export const MOVE: Mode = { keeps: false, combines: false };
export const ACCUMULATE: Mode = { keeps: true, combines: true };

export interface Phase extends Mode {
  readonly rounds: number;
  readonly routing?: RoutingName;
  /** A rank sends this many rounds ahead of those it receives. No round may then send what another receives. */
  readonly lead?: number;
  /** Computed on demand, so that nothing is stored for a pair of ranks. */
  readonly step: (rank: number, round: number) => Step;
}

/**
 * The whole description of an algorithm: who sends which blocks to whom, round by round. Where ranks own shares of
 * the vector, block b belongs to rank b mod p.
 */
export interface Pattern {
  readonly blocks: number;
  readonly phases: readonly Phase[];
  /** How many copies of the vector the blocks make up, if not one. The result is in the first. */
  readonly buffers?: number;
  /** In an all-to-all: whose message ends in this slot of this rank, if not that of the rank `slot` places behind. */
  readonly sourceOf?: (rank: number, slot: number) => number;
}

export function inRounds(blocks: number, rounds: number, mode: Mode, step: Phase["step"]): Pattern {
  return { blocks, phases: rounds > 0 ? [{ ...mode, rounds, step }] : [] };
}

/** In an all-to-all among so many ranks: whose message ends in this slot of this rank. */
export function sourceIn({ sourceOf }: Pattern, ranks: number, rank: number, slot: number): number {
  return sourceOf ? sourceOf(rank, slot) : modulo(rank - slot, ranks);
}

export const sending = (peer: number, blocks: Blocks): Step => ({ sends: [{ peer, blocks }], receives: [] });

export const receiving = (peer: number, blocks: Blocks): Step => ({ sends: [], receives: [{ peer, blocks }] });

export function passing(target: number, sent: Blocks, source: number, received: Blocks): Step {
  return { sends: [{ peer: target, blocks: sent }], receives: [{ peer: source, blocks: received }] };
}

export function merged(steps: readonly Step[]): Step {
  const sends: Transfer[] = [];
  const receives: Transfer[] = [];
  for (const step of steps) {
    sends.push(...step.sends);
    receives.push(...step.receives);
  }
  return { sends, receives };
}

/**
 * Runs a pattern backwards, which transposes it as a linear map: copying becomes summing and moving stays moving.
 * So broadcast turns into reduce, scatter into gather, and allgather into reduce-scatter.
 */
export function dual({ blocks, phases }: Pattern): Pattern {
  const reversed = phases.toReversed().map((phase): Phase => ({
    keeps: phase.combines,
    combines: phase.keeps,
    rounds: phase.rounds,
    step(rank, round) {
      const { sends, receives } = phase.step(rank, phase.rounds - 1 - round);
      return { sends: receives, receives: sends };
    },
  }));
  return { blocks, phases: reversed };
}

/** For a follower that ends each round before the next: rounds that are meant to overlap become one. */
export function withoutLead(pattern: Pattern): Pattern {
  const joined = (phase: Phase): Phase => ({
    ...phase,
    rounds: 1,
    step: (rank) => merged(Array.from({ length: phase.rounds }, (_, round) => phase.step(rank, round))),
  });
  return { ...pattern, phases: pattern.phases.map((phase) => (phase.lead ? joined(phase) : phase)) };
}

export const countRounds = ({ phases }: Pattern): number => phases.reduce((sum, { rounds }) => sum + rounds, 0);

export interface Round extends Mode {
  readonly routing?: RoutingName;
  readonly step: (rank: number) => Step;
}

/** The rounds of all phases, in order. */
export function roundsOf({ phases }: Pattern): Round[] {
  return phases.flatMap((phase) =>
    Array.from({ length: phase.rounds }, (_, round): Round => ({
      keeps: phase.keeps,
      combines: phase.combines,
      routing: phase.routing,
      step: (rank) => phase.step(rank, round),
    })),
  );
}
