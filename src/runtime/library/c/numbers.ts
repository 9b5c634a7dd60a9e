import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import type { Memory } from "./memory.ts";

/** The number that a text starts with. Where there is none, both are zero. */
interface Prefix<T> {
  readonly value: T;
  readonly length: number;
}

export const asValue = (whole: bigint): Value => (Number.isSafeInteger(Number(whole)) ? Number(whole) : whole);

/** Base 0 goes by the prefix, as in C's source. */
export function integerPrefix(text: string, base: number): Prefix<bigint> {
  const [start, sign, marked] = (
    base === 0 || base === 16 ? /^[\t-\r ]*([-+]?)(0x(?=[\da-f]))?/i : /^[\t-\r ]*([-+]?)/
  ).exec(text)!;
  const radix = marked ? 16 : base || (text[start.length] === "0" ? 8 : 10);
  let [value, end] = [0n, start.length];
  for (let digit; end < text.length && (digit = parseInt(text[end], radix)) >= 0; end++) {
    if (value <= 2n ** 64n) value = value * BigInt(radix) + BigInt(digit);
  }
  return { value: sign === "-" ? -value : value, length: end > start.length ? end : 0 };
}

export function floatPrefix(text: string): Prefix<number> {
  const hexadecimal = /^[\t-\r ]*([-+]?)0x([\da-f]+)\.?([\da-f]*)(?:p([-+]?\d+))?/i.exec(text);
  if (hexadecimal) {
    const [found, sign, whole, fraction, exponent = 0] = hexadecimal;
    const scale = Number(`${sign}1`) * 2 ** Number(exponent);
    return { value: (Number(`0x${whole}${fraction}`) / 16 ** fraction.length) * scale, length: found.length };
  }
  const [found = ""] = /^[\t-\r ]*[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf(?:inity)?|nan)/i.exec(text) ?? [];
  return { value: Number(found.replace(/inf.*/i, "Infinity")), length: found.length };
}

const LONG_BOUND = 2n ** 63n;

/** atoi and its relatives. */
export function numberRoutines(memory: Memory): Record<string, Implementation> {
  const integerIn = (string: Value, base: Value = 10): Prefix<bigint> =>
    integerPrefix(memory.read(string), Number(base));
  function long(string: Value, base?: Value): bigint {
    const { value } = integerIn(string, base);
    return value < -LONG_BOUND ? -LONG_BOUND : value < LONG_BOUND ? value : LONG_BOUND - 1n;
  }
  const strtol: Implementation = (string, base) => asValue(long(string, base));
  return {
    atoi: (string) => Number(BigInt.asIntN(32, long(string))),
    atol: strtol,
    atoll: strtol,
    strtol,
    strtoul(string, base) {
      const { value } = integerIn(string, base);
      return asValue(BigInt.asUintN(64, value < 2n * LONG_BOUND ? value : -1n));
    },
    integerLength: (string, base) => integerIn(string, base).length,
    atof: (string) => floatPrefix(memory.read(string)).value,
    floatLength: (string) => floatPrefix(memory.read(string)).length,
  };
}
