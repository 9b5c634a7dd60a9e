import { gcd } from "./integers.ts";

/** `count` integers, at least one, from `first` upwards in steps of `step`. A single integer has step 1. */
export interface Range {
  readonly first: number;
  readonly count: number;
  readonly step: number;
}

/** A step of any sign. */
export function rangeOf(first: number, count: number, step: number): Range {
  if (count === 1 || step === 0) return { first, count: 1, step: 1 };
  return step > 0 ? { first, count, step } : { first: first + (count - 1) * step, count, step: -step };
}

export const lastOf = ({ first, count, step }: Range): number => first + (count - 1) * step;

export const valuesOf = ({ first, count, step }: Range): number[] =>
  Array.from({ length: count }, (_, i) => first + i * step);

/** The part from `low` to `high`. */
export function clip(range: Range, low: number, high: number): Range | undefined {
  const { first, count, step } = range;
  const from = Math.max(0, Math.ceil((low - first) / step));
  const to = Math.min(count - 1, Math.floor((high - first) / step));
  if (to - from + 1 === count) return range;
  return from <= to ? rangeOf(first + from * step, to - from + 1, step) : undefined;
}

export function intersect(a: Range, b: Range): Range | undefined {
  const near = clip(a, b.first, lastOf(b));
  if (!near || b.step === 1) return near;
  const period = b.step / gcd(near.step, b.step);
  for (let i = 0; i < Math.min(period, near.count); i++) {
    const first = near.first + i * near.step;
    if ((first - b.first) % b.step === 0)
      return rangeOf(first, Math.ceil((near.count - i) / period), near.step * period);
  }
  return undefined;
}

/** What is left of a range without `part`, which lies in it. */
export function without(range: Range, part: Range): Range[] {
  const outside = [clip(range, -Infinity, part.first - 1), clip(range, lastOf(part) + 1, Infinity)];
  const [gaps, width] = [part.count - 1, part.step / range.step - 1];
  const between =
    width <= gaps
      ? Array.from({ length: gaps && width }, (_, i) => rangeOf(part.first + (i + 1) * range.step, gaps, part.step))
      : Array.from({ length: gaps }, (_, i) => rangeOf(part.first + i * part.step + range.step, width, range.step));
  return [...outside.filter((piece) => piece !== undefined), ...between];
}

/** Disjoint ranges that hold just these values. */
export function rangesOf(values: Iterable<number>): Range[] {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  const ranges: Range[] = [];
  for (let start = 0, end = 1; start < sorted.length; start = end++) {
    const step = sorted[end] - sorted[start];
    while (sorted[end] - sorted[end - 1] === step) end++;
    ranges.push(rangeOf(sorted[start], end - start, step));
  }
  return ranges;
}

/** As in Fortran: first:last:step. */
export function formatRange(range: Range): string {
  return range.count === 1
    ? `${range.first}`
    : `${range.first}:${lastOf(range)}${range.step > 1 ? `:${range.step}` : ""}`;
}
