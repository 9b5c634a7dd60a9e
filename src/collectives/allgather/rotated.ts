import { byPorts, lacksCube, type Algorithm } from "../algorithm.ts";
import { rotations } from "../patterns/cube.ts";
import { doubling } from "../patterns/exchange.ts";

export const rotated: Algorithm = {
  name: "rotated",
  summary:
    "All-to-all broadcast by rotated binomial trees: each part of a share takes the cube's dimensions in another order.",
  lacks: lacksCube,
  pattern: ({ ranks }) => rotations(ranks, 0, () => doubling(ranks)),
  cost: byPorts("L²α + fnβ", "Lα + fnβ/L"),
};
