import { storageOrder, stridesOf } from "../ir/array.ts";
import type { Program } from "../ir/program.ts";
import type { Part } from "./message.ts";

/** The addresses of a part's elements, in the order in which its message holds them. */
export function addressesOf({ array, elements, slice }: Part, language: Program["language"]): number[] {
  if (typeof elements === "number") return [elements];
  const strides = stridesOf(array, language);
  const order = storageOrder(array, language);
  const addresses: number[] = [];
  for (const box of elements) {
    const add = (level: number, start: number): void => {
      const d = order[level];
      const { first, count, step } = box[d];
      for (
        let i = 0, at = start + (first - array.dimensions[d].lower) * strides[d];
        i < count;
        i++, at += step * strides[d]
      ) {
        if (level === 0) addresses.push(at);
        else add(level - 1, at);
      }
    };
    add(order.length - 1, 0);
  }
  return slice ? addresses.slice(...slice) : addresses;
}
