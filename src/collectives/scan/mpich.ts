import { baseline } from "../algorithm.ts";
import { exchange } from "./exchange.ts";

export const mpich = baseline("mpich", "MPICH today: recursive doubling with the subcubes' totals.", () => exchange);
