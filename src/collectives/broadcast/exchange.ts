import { bitsFor } from "../../machine/topology.ts";
import { byRanks, type Algorithm } from "../algorithm.ts";
import { sequence, within } from "../compose.ts";
import { doubling } from "../patterns/exchange.ts";
import { Fold } from "../patterns/fold.ts";
import { spanningTree } from "../patterns/tree.ts";
import { reverseBits } from "../powers.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary: "Scatters down a spanning tree, then gathers everywhere by recursive doubling.",
  pattern({ ranks, root }) {
    const fold = new Fold(ranks, root);
    const { core } = fold;
    // With the bits of the ranks reversed, the longest messages go to the nearest partners.
    const rankOf = (member: number): number => reverseBits(member, bitsFor(core));
    const spread = sequence(spanningTree(core, rankOf(fold.memberOf(root)), "shares"), doubling(core));
    const renumbered = within(spread, core, (rank) => ({ member: rankOf(rank), rankOf }));
    return sequence(fold.onCore(renumbered), fold.copyOut());
  },
  cost: byRanks("2Lα + 2fnβ", "(2L − 1)α + (2f + 1)nβ"),
};
