import { bitsFor } from "../../machine/topology.ts";
import { single, subcube } from "../blocks.ts";
import { sequence } from "../compose.ts";
import { ACCUMULATE, COPY, dual, inRounds, passing, type Mode, type Pattern } from "../pattern.ts";
import { Fold } from "./fold.ts";

/** Whom a rank pairs with in each of log₂ p rounds, such that every rank hears from every other in the end. */
export type Pairing = (rank: number, round: number) => number;

const nearestFirst: Pairing = (rank, round) => rank ^ (1 << round);

/** Partners swap the whole vector in each round. For a power of two. */
export function swapWhole(ranks: number, mode: Mode, partnerOf = nearestFirst): Pattern {
  const whole = single(0);
  return inRounds(1, bitsFor(ranks), mode, (rank, round) => {
    const partner = partnerOf(rank, round);
    return passing(partner, whole, partner, whole);
  });
}

/** An allgather in which partners swap all that they have, starting with block `blockOf(rank)`. For a power of two. */
export function doubling(ranks: number, partnerOf = nearestFirst, blockOf = (rank: number): number => rank): Pattern {
  return inRounds(ranks, bitsFor(ranks), COPY, (rank, round) => {
    const partner = partnerOf(rank, round);
    const free = (1 << round) - 1;
    return passing(partner, subcube(blockOf(rank), free), partner, subcube(blockOf(partner), free));
  });
}

/** Makes an allreduce for a power of two into one for any p. */
export function foldedAllreduce(ranks: number, onPowerOfTwo: (ranks: number) => Pattern): Pattern {
  const fold = new Fold(ranks);
  return sequence(dual(fold.copyOut()), fold.onCore(onPowerOfTwo(fold.core)), fold.copyOut());
}

/** Allreduce by recursive doubling, for any p. The vector is one block. */
export const recursiveDoubling = (ranks: number): Pattern =>
  foldedAllreduce(ranks, (core) => swapWhole(core, ACCUMULATE));

/** An allgather in which the ranks that `pairing` joins first swap last, when the messages are longest. */
export function doublingBackwards(ranks: number, pairing = nearestFirst): Pattern {
  const last = bitsFor(ranks) - 1;
  const partnerOf: Pairing = (rank, round) => pairing(rank, last - round);
  // Numbering the blocks in the order in which rank 0 gets them keeps every message contiguous.
  const heardBy = (rank: number, round: number): number[] =>
    round < 0 ? [rank] : [...heardBy(rank, round - 1), ...heardBy(partnerOf(rank, round), round - 1)];
  const blockOf = new Int32Array(ranks);
  heardBy(0, last).forEach((rank, block) => (blockOf[rank] = block));
  return doubling(ranks, partnerOf, (rank) => blockOf[rank]);
}
