/** A number as `d.ddd` × 10^exponent. */
export interface Scientific {
  readonly digits: string;
  readonly exponent: number;
}

/** The most digits that `toFixed` and `toExponential` give. They are exact, but round a tie up. */
const NATIVE_DIGITS = 100;

/**
 * The digits of a finite |value| × 10^decimals, rounded to a whole number with ties to even, as the C library does.
 * There are no leading zeros, and zero is "0". `decimals` may be negative.
 */
export function fixedDigits(value: number, decimals: number): string {
  const size = Math.abs(value);
  if (size < 1e21 && decimals >= 0 && decimals <= NATIVE_DIGITS && !mayTie(size, decimals)) {
    return size
      .toFixed(decimals)
      .replace(".", "")
      .replace(/^0+(?=.)/, "");
  }
  let [whole, denominator] = [size, 1n];
  for (; !Number.isInteger(whole); whole *= 2) denominator *= 2n;
  const scale = 10n ** BigInt(Math.abs(decimals));
  const numerator = BigInt(whole) * (decimals > 0 ? scale : 1n);
  if (decimals < 0) denominator *= scale;
  const [quotient, twiceRest] = [numerator / denominator, 2n * (numerator % denominator)];
  const up = twiceRest > denominator || (twiceRest === denominator && quotient % 2n === 1n);
  return String(up ? quotient + 1n : quotient);
}

/** A finite |value| rounded to `count` ≥ 1 digits. Zero has exponent 0. */
export function significantDigits(value: number, count: number): Scientific {
  if (value === 0) return { digits: "0".repeat(count), exponent: 0 };
  const exponent = Number(Math.abs(value).toExponential(20).split("e")[1]);
  const digits = fixedDigits(value, count - 1 - exponent);
  return { digits: digits.slice(0, count), exponent: exponent + digits.length - count };
}

/** Puts the point before the last `decimals` digits, with at least one digit before it: ("5", 2) gives "0.05". */
export function withPoint(digits: string, decimals: number): string {
  const padded = digits.padStart(decimals + 1, "0");
  return `${padded.slice(0, padded.length - decimals)}.${padded.slice(padded.length - decimals)}`;
}

/** A binary fraction lies halfway between two decimal ones only if it ends exactly one place further on. */
const mayTie = (size: number, decimals: number): boolean => (size * 2 ** (decimals + 1)) % 2 === 1;
