export { dissemination } from "./dissemination.ts";
export { exchange } from "./exchange.ts";
export * from "./mpich.ts";
export { mst } from "./mst.ts";
