export { binomial } from "./binomial.ts";
export { linear } from "./linear.ts";
export * from "./mpich.ts";
export { mst } from "./mst.ts";
export { rotated } from "./rotated.ts";
