import type { Printed } from "../../ir/system.ts";
import { isFloat } from "../../ir/value.ts";
import type { Storage } from "../storage.ts";

/** How far reordering reductions has moved the results from those of source order. */
export interface Drift {
  /** The largest relative difference in an array element or a printed number. */
  readonly largest: number;
  readonly sameOutput: boolean;
}

type Run = Printed & { readonly storage: Storage };

export function driftBetween(ordered: Run, reordered: Run): Drift {
  let largest = 0;
  const compare = (a: ArrayLike<unknown>, b: ArrayLike<unknown>): void => {
    for (let i = 0; i < Math.min(a.length, b.length); i++) {
      const [x, y] = [Number(a[i]), Number(b[i])];
      largest = Math.max(largest, Math.abs(x - y) / Math.max(Math.abs(x), Math.abs(y)) || 0);
    }
  };
  for (const [array, values] of ordered.storage.arrays) {
    if (isFloat(array.type)) compare(values, reordered.storage.valuesOf(array));
  }
  const [first, second] = [ordered, reordered].map(({ output, errorOutput }) => `${output}\n${errorOutput}`);
  compare(first.split(/[\s,]+/), second.split(/[\s,]+/));
  return { largest, sameOutput: first === second };
}
