import type { Algorithm } from "../algorithm.ts";
import { single } from "../blocks.ts";
import { IDLE, inRounds, MOVE, receiving, sending } from "../pattern.ts";

export const linear: Algorithm = {
  name: "linear",
  summary: "The root sends each rank its share in turn.",
  pattern: ({ ranks, root }) =>
    inRounds(ranks, ranks - 1, MOVE, (rank, round) => {
      const served = round < root ? round : round + 1;
      if (rank === root) return sending(served, single(served));
      return rank === served ? receiving(root, single(served)) : IDLE;
    }),
  cost: () => "(p − 1)α + fnβ",
};
