import { roundsOf } from "../collectives/pattern.ts";
import { recursiveDoubling } from "../collectives/patterns/exchange.ts";
import type { Routing } from "../ir/routing.ts";
import type { ScalarCombine, Spmd } from "../ir/spmd.ts";
import { BYTES } from "../ir/value.ts";
import type { Round } from "./message.ts";

/** The messages that give every rank the total of a scalar. A scan gets its prefixes from those of recursive doubling. */
export function allreduceRounds(
  { reference, variable, companions, scan }: ScalarCombine,
  { ranks, router }: Spmd,
): Round[] {
  const members = Array.from({ length: ranks }, (_, rank) => rank);
  const bytes = [variable, ...companions].reduce((sum, { type }) => sum + BYTES[type], 0);
  const doubling = (): Routing["rounds"] =>
    roundsOf(recursiveDoubling(ranks)).map(({ combines, step }) => ({
      combines,
      hops: members.flatMap((from) => step(from).sends.map(({ peer }) => ({ from, to: peer, pieces: [0] }))),
    }));
  const rounds = router && !scan ? router({ operation: "allreduce", members, root: 0, bytes }).rounds : doubling();
  return rounds.map(({ combines, hops }) => {
    // A rank that sat out the doubling is told its prefix along with the total.
    const common = { bytes: scan && !combines ? 2 * bytes : bytes, packed: false, references: [reference], parts: [] };
    return { combines, messages: hops.map(({ from, to }) => ({ source: from, target: to, ...common })) };
  });
}
