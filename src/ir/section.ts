import { intersect, lastOf, rangeOf, rangesOf, valuesOf, without, type Range } from "./range.ts";

/** The elements whose subscripts lie in these ranges. */
export type Box = readonly Range[];

/** Disjoint boxes. */
export type Section = readonly Box[];

/** Comparing boxes pair by pair takes quadratic time, so more than this many are united slice by slice. */
const MOST_PAIRWISE = 24;

export const countOf = (section: Section): number =>
  section.reduce((total, box) => total + box.reduce((size, { count }) => size * count, 1), 0);

/** Each way of taking one item from every list. */
export function combinations<T>(lists: readonly (readonly T[])[]): T[][] {
  return lists.reduce<T[][]>((found, list) => found.flatMap((start) => list.map((item) => [...start, item])), [[]]);
}

export function unite(boxes: readonly Box[]): Section {
  if (boxes.length <= 1) return boxes;
  if (boxes.length > MOST_PAIRWISE) return uniteBySlices(boxes);
  let united: Box[] = [];
  for (const box of boxes) {
    const fresh = united.reduce((pieces, known) => pieces.flatMap((piece) => subtract(piece, known)), [box]);
    united = fresh.reduce(fuse, united);
  }
  return united;
}

function subtract(box: Box, other: Box): Box[] {
  const common = box.map((range, d) => intersect(range, other[d]));
  if (!common.every((range) => range !== undefined)) return [box];
  return box.flatMap((range, d) =>
    without(range, common[d]).map((piece) => [...common.slice(0, d), piece, ...box.slice(d + 1)]),
  );
}

/** Adds a box, as an extension of a known one if it continues it. */
function fuse(boxes: Box[], box: Box): Box[] {
  for (const [at, known] of boxes.entries()) {
    const [d, another] = [...box.keys()].filter((i) => !sameRange(box[i], known[i]));
    if (another !== undefined) continue;
    const [low, high] = box[d].first < known[d].first ? [box[d], known[d]] : [known[d], box[d]];
    const step = high.first - lastOf(low);
    if (step > 0 && [low, high].every((range) => range.count === 1 || range.step === step)) {
      return fuse(boxes.toSpliced(at, 1), box.with(d, rangeOf(low.first, low.count + high.count, step)));
    }
  }
  return [...boxes, box];
}

const sameRange = (a: Range, b: Range): boolean => a.first === b.first && a.count === b.count && a.step === b.step;

function uniteBySlices(boxes: readonly Box[]): Section {
  if (boxes[0].length === 1) return rangesOf(boxes.flatMap(([range]) => valuesOf(range))).map((range) => [range]);
  const slicesAlong = boxes[0].map((_, d) => boxes.reduce((total, box) => total + box[d].count, 0));
  const d = slicesAlong.indexOf(Math.min(...slicesAlong));
  const slices = new Map<number, Box[]>();
  for (const box of boxes) {
    for (const value of valuesOf(box[d])) {
      if (!slices.has(value)) slices.set(value, []);
      slices.get(value)!.push(box.toSpliced(d, 1));
    }
  }
  return [...slices].flatMap(([value, rest]) => unite(rest).map((box) => box.toSpliced(d, 0, rangeOf(value, 1, 1))));
}
