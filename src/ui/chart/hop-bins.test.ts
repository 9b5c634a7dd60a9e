import { expect, test } from "vitest";
import { binHops } from "./hop-bins.ts";

test("short routes get a bin each, up to the longest that is taken", () => {
  expect(binHops([Float64Array.of(0, 8, 0, 2, 0), Float64Array.of(0, 16)])).toEqual([
    { least: 1, most: 1, counts: [8, 16] },
    { least: 2, most: 2, counts: [0, 0] },
    { least: 3, most: 3, counts: [2, 0] },
  ]);
});

test("the routes of a long ring share a dozen bins, and none is lost", () => {
  const bins = binHops([new Float64Array(101).fill(1, 1)]);
  expect(bins.map(({ counts }) => counts[0])).toEqual([...Array(11).fill(9), 1]);
  expect(bins.at(-1)).toMatchObject({ least: 100, most: 100 });
});

test("a run with no messages has no bins", () => {
  expect(binHops([new Float64Array(5)])).toEqual([]);
});
