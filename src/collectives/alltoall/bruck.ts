import { bitsFor } from "../../machine/topology.ts";
import type { Algorithm } from "../algorithm.ts";
import { elementsIn, modulo, withBit } from "../blocks.ts";
import { inRounds, MOVE, passing } from "../pattern.ts";
import { isPowerOfTwo } from "../powers.ts";

export const bruck: Algorithm = {
  name: "bruck",
  summary:
    "Each message goes 1, 2, 4, … places ahead, as the bits of its distance say, packed with the others that do.",
  pattern: ({ ranks }) =>
    inRounds(ranks, bitsFor(ranks), MOVE, (rank, round) => {
      const skip = 1 << round;
      const slots = withBit(skip, ranks);
      return passing((rank + skip) % ranks, slots, modulo(rank - skip, ranks), slots);
    }),
  cost: ({ ranks }) => {
    if (isPowerOfTwo(ranks)) return "L(α + pnβ/2)";
    const sent = Array.from({ length: bitsFor(ranks) }, (_, bit) => elementsIn(withBit(1 << bit, ranks), ranks, ranks));
    return `Lα + (${sent.join(" + ")})nβ`;
  },
};
