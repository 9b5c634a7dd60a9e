import type { Algorithm } from "../algorithm.ts";
import { modulo, single } from "../blocks.ts";
import { COPY, inRounds, passing } from "../pattern.ts";

export const pairwise: Algorithm = {
  name: "pairwise",
  summary: "Each rank sends its share straight to every other.",
  pattern: ({ ranks }) =>
    inRounds(ranks, ranks - 1, COPY, (rank, round) => {
      const source = modulo(rank - 1 - round, ranks);
      return passing((rank + 1 + round) % ranks, single(rank), source, single(source));
    }),
  cost: () => "(p − 1)α + fnβ",
};
