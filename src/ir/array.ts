import { refuse } from "./diagnostic.ts";
import type { ArrayVariable, Dimension, Element, Program } from "./program.ts";

export const extentOf = ({ lower, upper }: Dimension): number => Math.max(0, upper - lower + 1);

export const sizeOf = (array: ArrayVariable): number =>
  array.dimensions.reduce((size, dimension) => size * extentOf(dimension), 1);

/** The numbers of an array's dimensions, from the one that varies fastest in memory. */
export function storageOrder(array: Pick<ArrayVariable, "dimensions">, language: Program["language"]): number[] {
  const order = array.dimensions.map((_, dimension) => dimension);
  return language === "c" ? order.reverse() : order;
}

/** How many elements apart neighbours along each dimension are stored. */
export function stridesOf(array: Pick<ArrayVariable, "dimensions">, language: Program["language"]): number[] {
  const strides = array.dimensions.map(() => 0);
  let stride = 1;
  for (const dimension of storageOrder(array, language)) {
    strides[dimension] = stride;
    stride *= extentOf(array.dimensions[dimension]);
  }
  return strides;
}

export function subscriptsAt(
  array: Pick<ArrayVariable, "dimensions">,
  language: Program["language"],
  address: number,
): number[] {
  const strides = stridesOf(array, language);
  return array.dimensions.map((bounds, d) => bounds.lower + (Math.floor(address / strides[d]) % extentOf(bounds)));
}

export function subscripted(
  name: string,
  subscripts: readonly (string | number)[],
  language: Program["language"],
): string {
  return language === "c" ? `${name}[${subscripts.join("][")}]` : `${name}(${subscripts.join(", ")})`;
}

export function refuseSubscript({ array, span }: Element, dimension: number, index: number): never {
  const { lower, upper } = array.dimensions[dimension];
  const which = array.dimensions.length > 1 ? `dimension ${dimension + 1} of ${array.name}` : array.name;
  return refuse("out-of-bounds", `index ${index} is outside ${which}, which runs from ${lower} to ${upper}`, span);
}
