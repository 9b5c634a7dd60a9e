import { single } from "../blocks.ts";
import { COPY, inRounds, type Pattern, type Transfer } from "../pattern.ts";

/** How a tree reaches a rank. */
export interface Edge {
  readonly parent: number;
  /** The round in which the tree's first packet comes. */
  readonly round: number;
}

/** Rooted at rank 0, which it is never asked about. */
export type Tree = (rank: number) => Edge;

/** Deals packets to the trees in turn and streams them down, each `period` rounds behind the last in its tree. */
export function pipeline(ranks: number, trees: readonly Tree[], packets: number, period: number, mode = COPY): Pattern {
  type End = { readonly peer: number; readonly tree: number; readonly first: number };
  const outgoing = Array.from({ length: ranks }, (): End[] => []);
  const incoming = Array.from({ length: ranks }, (): End[] => []);
  let rounds = 0;
  trees.slice(0, packets).forEach((edgeOf, tree) => {
    const further = Math.ceil((packets - tree) / trees.length) - 1;
    for (let rank = 1; rank < ranks; rank++) {
      const { parent, round: first } = edgeOf(rank);
      outgoing[parent].push({ peer: rank, tree, first });
      incoming[rank].push({ peer: parent, tree, first });
      rounds = Math.max(rounds, first + further * period + 1);
    }
  });
  const due = (ends: readonly End[], round: number): Transfer[] => {
    const transfers: Transfer[] = [];
    for (const { peer, tree, first } of ends) {
      if (round < first || (round - first) % period !== 0) continue;
      const packet = ((round - first) / period) * trees.length + tree;
      if (packet < packets) transfers.push({ peer, blocks: single(packet) });
    }
    return transfers;
  };
  return inRounds(packets, rounds, mode, (rank, round) => ({
    sends: due(outgoing[rank], round),
    receives: due(incoming[rank], round),
  }));
}

export const line: Tree = (rank) => ({ parent: rank - 1, round: rank - 1 });
