import { baseline, type Method } from "../algorithm.ts";
import { thereAndBack } from "../compose.ts";
import { binomialTree } from "../patterns/tree.ts";
import { canHalve } from "../reduce/mpich.ts";
import { exchange } from "./exchange.ts";
import { halvingDoubling } from "./halving-doubling.ts";
import { mst } from "./mst.ts";

const reduceThenBroadcast: Method = {
  name: "binomial reduce, binomial broadcast",
  pattern: ({ ranks }) => thereAndBack(binomialTree(ranks, 0, "whole")),
  cost: mst.cost,
};

export const mpich = baseline(
  "mpich",
  "MPICH today: doubling to 8 B or with fewer numbers than ranks, then halving and doubling.",
  (problem) => (problem.bytes > 8 && canHalve(problem) ? halvingDoubling : exchange),
);

export const mpich125 = baseline("mpich-1.2.5", "MPICH 1.2.5: recursive doubling.", () => exchange);

export const mpich124 = baseline(
  "mpich-1.2.4",
  "MPICH 1.2.4: reduces to rank 0, which broadcasts.",
  () => reduceThenBroadcast,
);
