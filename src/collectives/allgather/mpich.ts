import { baseline } from "../algorithm.ts";
import { isPowerOfTwo } from "../powers.ts";
import { bruck } from "./bruck.ts";
import { bucket } from "./bucket.ts";
import { exchange } from "./exchange.ts";

export const mpich = baseline(
  "mpich",
  "MPICH today: doubling below 512 KiB for a power of two, Bruck below 80 KiB otherwise, then a ring.",
  ({ ranks, bytes }) => {
    if (isPowerOfTwo(ranks)) return bytes < 524_288 ? exchange : bucket;
    return bytes < 81_920 ? bruck : bucket;
  },
);

export const mpich125 = baseline("mpich-1.2.5", "MPICH 1.2.5: recursive doubling.", () => exchange);

export const mpich124 = baseline("mpich-1.2.4", "MPICH 1.2.4: a ring.", () => bucket);
