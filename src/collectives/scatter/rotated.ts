import { byPorts, lacksCube, type Algorithm } from "../algorithm.ts";
import { rotations } from "../patterns/cube.ts";
import { spanningTree } from "../patterns/tree.ts";

export const rotated: Algorithm = {
  name: "rotated",
  summary: "A binomial tree for each dimension of the cube, all at once, each with a part of every share.",
  lacks: lacksCube,
  pattern: ({ ranks, root }) => rotations(ranks, root, (corner) => spanningTree(ranks, corner, "shares")),
  cost: byPorts("L²α + fnβ", "Lα + fnβ/L"),
};
