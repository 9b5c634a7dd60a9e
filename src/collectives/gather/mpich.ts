import { baseline } from "../algorithm.ts";
import { binomial } from "./binomial.ts";
import { linear } from "./linear.ts";

export const mpich = baseline("mpich", "MPICH today: a binomial tree.", () => binomial);

export const mpich125 = baseline("mpich-1.2.5", "MPICH 1.2.5: a binomial tree.", () => binomial);

export const mpich124 = baseline("mpich-1.2.4", "MPICH 1.2.4: one rank at a time.", () => linear);
