import { byPorts, lacksCube, type Algorithm } from "../algorithm.ts";
import { rotated as allgather } from "../allgather/rotated.ts";
import { thereAndBack } from "../compose.ts";

export const rotated: Algorithm = {
  name: "rotated",
  summary: "An all-to-all reduction and an all-to-all broadcast by the cube's rotated binomial trees.",
  lacks: lacksCube,
  pattern: (problem) => thereAndBack(allgather.pattern(problem, [])),
  cost: byPorts("2L²α + 2fnβ + fnγ", "2Lα + 2fnβ/L + fnγ"),
};
