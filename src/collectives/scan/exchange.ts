import { bitsFor } from "../../machine/topology.ts";
import type { Algorithm } from "../algorithm.ts";
import { single } from "../blocks.ts";
import { ACCUMULATE, IDLE, inRounds } from "../pattern.ts";

export const exchange: Algorithm = {
  name: "exchange",
  summary: "Partners swap their subcubes' totals, and the higher one adds the other's to its result as well.",
  pattern({ ranks }) {
    const [result, total] = [single(0), single(1)];
    const swaps = inRounds(2, bitsFor(ranks), ACCUMULATE, (rank, round) => {
      const peer = rank ^ (1 << round);
      if (peer >= ranks) return IDLE;
      return {
        sends: [{ peer, blocks: total }],
        receives: [{ peer, blocks: total, alsoInto: peer < rank ? result : undefined }],
      };
    });
    return { ...swaps, buffers: 2 };
  },
  cost: () => "L(α + nβ + 2nγ)",
};
