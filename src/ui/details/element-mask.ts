import { extentOf, stridesOf } from "../../ir/array.ts";
import { isOf, sectionIn } from "../../ir/cargo.ts";
import { addressIn } from "../../ir/legend.ts";
import { clip, lastOf, type Range } from "../../ir/range.ts";
import type { PlacedArray, Run } from "../../scenario/run-scenario.ts";
import type { OwnerMap, Stripe } from "./owner-map.ts";

/** The elements of an array's picture that some messages carry, row by row. A cell may stand for several. */
export interface Mask {
  readonly rows: number;
  readonly columns: number;
  readonly cells: Uint8Array;
}

export const spanOf = (stripes: readonly Stripe[]): Stripe => ({
  first: stripes[0]?.first ?? 1,
  last: stripes.at(-1)?.last ?? 0,
});

export const lengthOf = ({ first, last }: Stripe): number => last + 1 - first;

/** Which of so many cells along a side a range of subscripts touches. */
function cellsOf(range: Range | undefined, side: Stripe, cells: number): number[] {
  const inside = range && clip(range, side.first, side.last);
  if (!inside) return range ? [] : [0];
  const perCell = lengthOf(side) / cells;
  const cellOf = (subscript: number): number => Math.floor((subscript - side.first) / perCell);
  const [low, high] = [cellOf(inside.first), cellOf(lastOf(inside))];
  return inside.step < perCell
    ? Array.from({ length: high - low + 1 }, (_, at) => low + at)
    : Array.from({ length: inside.count }, (_, at) => cellOf(inside.first + at * inside.step));
}

/** Dimensions that are not drawn are projected away. There are at most `most` cells along a side. */
export function maskOf(
  { legend, trace }: Run,
  array: PlacedArray,
  map: OwnerMap,
  messages: ArrayLike<number>,
  most: number,
): Mask {
  const [down, across] = map.dimensions;
  const [tall, wide] = [spanOf(map.rows), spanOf(map.columns)];
  const [rows, columns] = [tall, wide].map((side) => Math.min(most, lengthOf(side)));
  const cells = new Uint8Array(rows * columns);
  const concerned = legend.origins.map((_, origin) => isOf(legend, origin, array));
  const strides = stridesOf(array, legend.language);
  // A side that is drawn starts at its lower bound.
  const offsetAlong = (d: number | undefined, address: number): number =>
    d === undefined ? 0 : Math.floor(address / strides[d]) % extentOf(array.dimensions[d]);
  const seen = new Set<number>();
  for (let at = 0; at < messages.length; at++) {
    const origin = trace.messages.origin[messages[at]];
    const payload = trace.messages.payload[messages[at]];
    if (!concerned[origin] || seen.has(payload)) continue;
    // There may be a million lone elements, so no section is made for them.
    if (addressIn(payload) >= 0) {
      const row = Math.floor((offsetAlong(down, addressIn(payload)) * rows) / lengthOf(tall));
      const column = Math.floor((offsetAlong(across, addressIn(payload)) * columns) / lengthOf(wide));
      if (row < rows && column < columns) cells[row * columns + column] = 1;
      continue;
    }
    seen.add(payload);
    for (const box of sectionIn(legend, origin, payload, array) ?? []) {
      const touched = cellsOf(box[across], wide, columns);
      for (const row of cellsOf(down === undefined ? undefined : box[down], tall, rows))
        for (const column of touched) cells[row * columns + column] = 1;
    }
  }
  return { rows, columns, cells };
}
