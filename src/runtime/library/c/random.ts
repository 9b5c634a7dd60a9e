import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";

/** The lags of glibc's additive generator, and the values that it throws away at the start. */
const [LONG_LAG, SHORT_LAG, WARM_UP] = [31, 3, 310];
const MODULUS = 2 ** 31 - 1;
const HALF = 2 ** 24;

const low32 = (value: Value): number => Number(BigInt.asIntN(32, BigInt(value)));

/** rand and drand48, with the sequences of glibc. */
export function randomRoutines(): Record<string, Implementation> {
  const table = new Int32Array(LONG_LAG);
  let rear = 0;

  function rand(): number {
    const front = (rear + SHORT_LAG) % LONG_LAG;
    table[front] += table[rear];
    rear = (rear + 1) % LONG_LAG;
    return table[front] >>> 1;
  }

  function srand(seed: Value): void {
    table[0] = low32(seed) || 1;
    for (let i = 1; i < LONG_LAG; i++) table[i] = (((16807 * table[i - 1]) % MODULUS) + MODULUS) % MODULUS;
    rear = 0;
    for (let i = 0; i < WARM_UP; i++) rand();
  }

  /** x ← (0x5DEECE66D x + 11) mod 2^48, in two halves so that every product is exact in a double. */
  let [high, low] = [0, 0];
  function next48(): number {
    const product = low * 0xece66d + 11;
    high = (high * 0xece66d + low * 0x5de + Math.floor(product / HALF)) % HALF;
    low = product % HALF;
    return high * HALF + low;
  }

  srand(1);
  return {
    rand,
    random: rand,
    srand,
    srandom: srand,
    drand48: () => next48() / 2 ** 48,
    lrand48: () => Math.floor(next48() / 2 ** 17),
    srand48(seed) {
      [high, low] = [low32(seed) >>> 8, (low32(seed) & 255) * 2 ** 16 + 0x330e];
    },
  };
}
