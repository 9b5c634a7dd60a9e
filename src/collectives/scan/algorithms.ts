export { chain } from "./chain.ts";
export { doubling } from "./doubling.ts";
export { exchange } from "./exchange.ts";
export * from "./mpich.ts";
