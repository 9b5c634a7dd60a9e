import { randomPermutation } from "../../machine/random.ts";
import type { RoutingName } from "../../schedule/schedule.ts";
import { single } from "../blocks.ts";
import { MOVE, type Pattern, type Transfer } from "../pattern.ts";

/**
 * A rank sends a batch of messages at a time, and is at most LEAD batches ahead of those it has received. That keeps
 * every injection queue supplied, while the messages under way grow with p and not with p².
 */
const BATCH = 16;
const LEAD = 15;

/**
 * Direct messages in random order. The ranks sit round a table in shuffled seats, and slot s is for the rank s seats
 * on, so each rank has its own order and yet all receive at the same rate.
 */
export function shuffled(ranks: number, routing: RoutingName): Pattern & Required<Pick<Pattern, "sourceOf">> {
  const rankAt = randomPermutation(ranks, ranks);
  const seatOf = new Int32Array(ranks);
  rankAt.forEach((rank, seat) => (seatOf[rank] = seat));
  const seatsOn = (rank: number, seats: number): number => rankAt[(seatOf[rank] + seats) % ranks];
  const slots = Array.from({ length: ranks }, (_, slot) => single(slot));
  return {
    blocks: ranks,
    sourceOf: (rank, slot) => seatsOn(rank, ranks - slot),
    phases: [
      {
        ...MOVE,
        rounds: Math.ceil((ranks - 1) / BATCH),
        lead: LEAD,
        routing,
        step(rank: number, round: number) {
          const sends: Transfer[] = [];
          const receives: Transfer[] = [];
          for (let slot = round * BATCH + 1; slot < ranks && sends.length < BATCH; slot++) {
            sends.push({ peer: seatsOn(rank, slot), blocks: slots[slot] });
            receives.push({ peer: seatsOn(rank, ranks - slot), blocks: slots[slot] });
          }
          return { sends, receives };
        },
      },
    ].filter(({ rounds }) => rounds > 0),
  };
}
