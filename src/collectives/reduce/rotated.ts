import { byPorts, reversed } from "../algorithm.ts";
import { rotated as broadcast } from "../broadcast/rotated.ts";

export const rotated = reversed(broadcast, {
  summary: "Sums up a binomial tree for each dimension of the cube, all at once, each with a part of the vector.",
  cost: byPorts("L(Lα + nβ + nγ)", "Lα + nβ + Lnγ"),
});
