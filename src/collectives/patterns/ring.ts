import { modulo, single } from "../blocks.ts";
import { COPY, inRounds, passing, type Pattern } from "../pattern.ts";

/** An allgather in which each rank hands the block that it got last to the next rank. */
export function ring(ranks: number): Pattern {
  return inRounds(ranks, ranks - 1, COPY, (rank, round) => {
    const behind = (places: number): number => modulo(rank - places, ranks);
    return passing(behind(-1), single(behind(round)), behind(1), single(behind(round + 1)));
  });
}
