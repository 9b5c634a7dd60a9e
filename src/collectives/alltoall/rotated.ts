import { bitsFor } from "../../machine/topology.ts";
import { byPorts, lacksCube, type Algorithm } from "../algorithm.ts";
import { together } from "../compose.ts";
import { acrossDimensions } from "./slots.ts";

export const rotated: Algorithm = {
  name: "rotated",
  summary: "The exchange on a part of every message for each dimension of the cube, all at once.",
  lacks: lacksCube,
  pattern: ({ ranks }) =>
    together(Array.from({ length: bitsFor(ranks) }, (_, first) => acrossDimensions(ranks, first))),
  cost: byPorts("L(Lα + pnβ/2)", "Lα + pnβ/2"),
};
