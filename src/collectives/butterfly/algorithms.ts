export { exchange } from "./exchange.ts";
export { pipelined } from "./pipelined.ts";
