import { bitsFor } from "../../machine/topology.ts";
import { modulo, single, withBit } from "../blocks.ts";
import { inRounds, MOVE, passing, type Pattern, type Step } from "../pattern.ts";

/** Sends a slot straight to the rank that many places ahead. */
export function sendAhead(ranks: number, rank: number, slot: number): Step {
  return passing((rank + slot) % ranks, single(slot), modulo(rank - slot, ranks), single(slot));
}

/** Has each slot hold the message for the rank whose number differs from the sender's in the slot's bits. */
const bySetBits = (pattern: Pattern): Pattern => ({ ...pattern, sourceOf: (rank, slot) => rank ^ slot });

/** Crosses the dimensions of a cube in turn from `first`, each time with the half of the slots that have to. */
export function acrossDimensions(ranks: number, first: number): Pattern {
  const dimensions = bitsFor(ranks);
  return bySetBits(
    inRounds(ranks, dimensions, MOVE, (rank, round) => {
      const bit = 1 << ((first + round) % dimensions);
      const slots = withBit(bit, ranks);
      return passing(rank ^ bit, slots, rank ^ bit, slots);
    }),
  );
}

/** Swaps slot s with the rank that differs in the bits of s, one slot a round. For a power of two. */
export function swapSlots(ranks: number): Pattern {
  return bySetBits(
    inRounds(ranks, ranks - 1, MOVE, (rank, round) => {
      const slot = round + 1;
      return passing(rank ^ slot, single(slot), rank ^ slot, single(slot));
    }),
  );
}
