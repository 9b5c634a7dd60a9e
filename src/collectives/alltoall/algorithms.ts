export { bruck } from "./bruck.ts";
export * from "./direct.ts";
export { exchange } from "./exchange.ts";
export * from "./mpich.ts";
export { pairwise } from "./pairwise.ts";
export { rotated } from "./rotated.ts";
export { scattered } from "./scattered.ts";
export { virtualMesh } from "./virtual-mesh.ts";
