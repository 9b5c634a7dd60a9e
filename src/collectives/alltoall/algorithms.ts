export { bruck } from "./bruck.ts";
export { exchange } from "./exchange.ts";
export * from "./mpich.ts";
export { pairwise } from "./pairwise.ts";
export { rotated } from "./rotated.ts";
export { scattered } from "./scattered.ts";
