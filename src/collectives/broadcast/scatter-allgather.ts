import type { Algorithm } from "../algorithm.ts";
import { sequence } from "../compose.ts";
import { ring } from "../patterns/ring.ts";
import { spanningTree } from "../patterns/tree.ts";

export const scatterAllgather: Algorithm = {
  name: "scatter-allgather",
  summary: "Scatters down a spanning tree, then passes the shares round a ring.",
  pattern: ({ ranks, root }) => sequence(spanningTree(ranks, root, "shares"), ring(ranks)),
  cost: () => "(L + p − 1)α + 2fnβ",
};
