import { storageOrder, stridesOf, subscriptsAt } from "./array.ts";
import { addressIn, elementPayload, UNLISTED_PAYLOAD, type Legend } from "./legend.ts";
import type { ArrayVariable } from "./program.ts";
import { clip, rangeOf } from "./range.ts";
import { countOf, type Box, type Section } from "./section.ts";

type Named = Pick<ArrayVariable, "name" | "dimensions">;

/** Whether the messages of an origin can hold elements of an array. */
export const isOf = (legend: Legend, origin: number, { name }: Named): boolean =>
  legend.origins[origin].some((reference) => legend.references[reference].name === name);

/** The elements of an array that a message carries. Undefined if the legend had no room to say. */
export function sectionIn(legend: Legend, origin: number, payload: number, array: Named): Section | undefined {
  if (!isOf(legend, origin, array)) return [];
  if (addressIn(payload) >= 0)
    return [subscriptsAt(array, legend.language, addressIn(payload)).map((subscript) => rangeOf(subscript, 1, 1))];
  const slowestFirst = storageOrder(array, legend.language).reverse();
  return legend.cargoes[payload]
    ?.filter(({ name, section }) => name === array.name && section[0]?.length === array.dimensions.length)
    .flatMap(({ section, slice }) => (slice ? sliceOf(section, slowestFirst, slice) : section));
}

/** A test of whether a message carries an element. It is meant to be asked of millions. */
export function carrierTest(
  legend: Legend,
  array: Named,
  subscripts: readonly number[],
): (origin: number, payload: number) => boolean {
  const strides = stridesOf(array, legend.language);
  const alone = elementPayload(
    subscripts.reduce((sum, at, d) => sum + (at - array.dimensions[d].lower) * strides[d], 0),
  );
  const concerned = legend.origins.map((_, origin) => isOf(legend, origin, array));
  const known = new Map<number, boolean>();
  const holds = (box: Box): boolean => box.every((range, d) => clip(range, subscripts[d], subscripts[d]));
  return (origin, payload) => {
    if (!concerned[origin] || payload === UNLISTED_PAYLOAD) return false;
    if (payload < 0) return payload === alone;
    if (!known.has(payload)) known.set(payload, sectionIn(legend, origin, payload, array)?.some(holds) ?? false);
    return known.get(payload)!;
  };
}

function sliceOf(section: Section, order: readonly number[], [from, to]: readonly [number, number]): Section {
  let passed = 0;
  return section.flatMap((box) => {
    const before = passed;
    passed += countOf([box]);
    return sliceOfBox(box, order, from - before, to - before);
  });
}

/** The layers of the slowest dimension that lie wholly inside, and the parts of those at both ends. */
function sliceOfBox(box: Box, [d, ...faster]: readonly number[], from: number, to: number): Box[] {
  const size = countOf([box]);
  if (to <= 0 || from >= size || from >= to) return [];
  if (from <= 0 && to >= size) return [box];
  const { first, count, step } = box[d];
  const layer = size / count;
  const layers = (start: number, many: number): Box => box.with(d, rangeOf(first + start * step, many, step));
  const [low, high] = [Math.max(0, Math.floor(from / layer)), Math.min(count, Math.ceil(to / layer)) - 1];
  return [
    ...[...new Set([low, high])].flatMap((at) => sliceOfBox(layers(at, 1), faster, from - at * layer, to - at * layer)),
    ...(high - low > 1 ? [layers(low + 1, high - low - 1)] : []),
  ];
}
