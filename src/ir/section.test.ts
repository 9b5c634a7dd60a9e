import fc from "fast-check";
import { expect, test } from "vitest";
import { intersect, rangeOf, rangesOf, valuesOf, without } from "./range.ts";
import { combinations, countOf, unite } from "./section.ts";

const seeded = { seed: 7, numRuns: 400 };
const range = fc
  .tuple(fc.integer({ min: -6, max: 9 }), fc.integer({ min: 1, max: 7 }), fc.integer({ min: -4, max: 4 }))
  .map((numbers) => rangeOf(...numbers));
const ascending = (values: number[]) => values.toSorted((a, b) => a - b);
const pointsOf = (boxes) => boxes.flatMap((box) => combinations(box.map(valuesOf)).map(String));

test("two ranges intersect in the values that both have, and the rest of one is what is left", () => {
  const property = fc.property(range, range, (a, b) => {
    const common = intersect(a, b);
    const isShared = (value: number) => valuesOf(b).includes(value);
    expect(common ? valuesOf(common) : []).toEqual(valuesOf(a).filter(isShared));
    if (common)
      expect(ascending(without(a, common).flatMap(valuesOf))).toEqual(valuesOf(a).filter((value) => !isShared(value)));
  });
  fc.assert(property, seeded);
});

test("any values can be told as ranges", () => {
  const property = fc.property(fc.array(fc.integer({ min: -9, max: 20 })), (values) => {
    expect(rangesOf(values).flatMap(valuesOf)).toEqual(ascending([...new Set(values)]));
  });
  fc.assert(property, seeded);
});

test.each([4, 40])("a union of up to %i boxes holds each of their elements once", (maxLength) => {
  const property = fc.property(fc.array(fc.tuple(range, range), { maxLength, size: "max" }), (boxes) => {
    const expected = [...new Set<string>(pointsOf(boxes))].sort();
    expect(pointsOf(unite(boxes)).sort()).toEqual(expected);
    expect(countOf(unite(boxes))).toBe(expected.length);
  });
  fc.assert(property, { ...seeded, numRuns: 150 });
});

test("three shifted columns unite into one box", () => {
  const column = (first: number) => [rangeOf(first, 62, 1), rangeOf(17, 1, 1)];
  expect(unite([column(1), column(2), column(3)])).toEqual([[rangeOf(1, 64, 1), rangeOf(17, 1, 1)]]);
});
