import { baseline } from "../algorithm.ts";
import { powerOfTwoIn } from "../powers.ts";
import { elementBytes, type Problem } from "../problem.ts";
import { binomial } from "./binomial.ts";
import { exchange } from "./exchange.ts";

/** MPICH halves a vector only if that leaves a number for every rank that takes part. */
export const canHalve = (problem: Problem): boolean =>
  problem.bytes / elementBytes(problem) >= powerOfTwoIn(problem.ranks);

export const mpich = baseline("mpich", "MPICH today: binomial to 2,048 B, then halving and a gather.", (problem) =>
  problem.bytes > 2048 && canHalve(problem) ? exchange : binomial,
);

export const mpich125 = baseline("mpich-1.2.5", "MPICH 1.2.5: a binomial tree.", () => binomial);

export const mpich124 = baseline("mpich-1.2.4", "MPICH 1.2.4: a binomial tree.", () => binomial);
