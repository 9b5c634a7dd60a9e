import { bitsFor } from "../../machine/topology.ts";
import type { Algorithm } from "../algorithm.ts";
import { single } from "../blocks.ts";
import { ACCUMULATE, IDLE, inRounds, merged, receiving, sending } from "../pattern.ts";

export const doubling: Algorithm = {
  name: "doubling",
  summary: "Each rank adds the partial sum of the rank 1, 2, 4, … places behind.",
  pattern: ({ ranks }) =>
    inRounds(1, bitsFor(ranks), ACCUMULATE, (rank, round) => {
      const skip = 1 << round;
      return merged([
        rank + skip < ranks ? sending(rank + skip, single(0)) : IDLE,
        rank >= skip ? receiving(rank - skip, single(0)) : IDLE,
      ]);
    }),
  cost: () => "L(α + nβ + nγ)",
};
