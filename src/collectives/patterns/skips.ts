import { bitsFor } from "../../machine/topology.ts";
import { modulo, wrapped } from "../blocks.ts";
import { COPY, inRounds, passing, type Pattern } from "../pattern.ts";

/**
 * An allgather in ⌈log₂ p⌉ rounds for any p. Before round i a rank has `held(i)` blocks from its own on, and it gets
 * the next ones from the rank that far ahead.
 */
export function skipping(ranks: number, held: (round: number) => number): Pattern {
  return inRounds(ranks, bitsFor(ranks), COPY, (rank, round) => {
    const skip = held(round);
    const count = Math.min(ranks, held(round + 1)) - skip;
    const source = (rank + skip) % ranks;
    return passing(modulo(rank - skip, ranks), wrapped(rank, count, ranks), source, wrapped(source, count, ranks));
  });
}

/** Träff's skips: p halved again and again, rounding up, and taken from the shortest. */
export function circulantGraph(ranks: number): Pattern {
  return skipping(ranks, (round) => Math.ceil(ranks / (1 << (bitsFor(ranks) - round))));
}
