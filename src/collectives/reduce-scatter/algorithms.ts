export { bucket } from "./bucket.ts";
export { circulant } from "./circulant.ts";
export { exchange } from "./exchange.ts";
export { hybrid } from "./hybrid.ts";
export * from "./mpich.ts";
export { mst } from "./mst.ts";
export { nesbt } from "./nesbt.ts";
export { pairwise } from "./pairwise.ts";
export { rotated } from "./rotated.ts";
