export function gcd(a: number, b: number): number {
  while (b !== 0) [a, b] = [b, a % b];
  return Math.abs(a);
}

/** How many trips a counted loop makes. The step is not zero. */
export const countTrips = (first: number, last: number, step: number): number =>
  Math.max(0, Math.floor((last - first) / step) + 1);
