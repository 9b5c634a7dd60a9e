import { range } from "d3";
import fc from "fast-check";
import { expect, test } from "vitest";
import { bandsOf, Raster } from "./raster.ts";

const COLOURS = [
  [0, 0, 0],
  [200, 0, 0],
  [0, 200, 0],
  [0, 0, 200],
];

/** Rank 0 computes for 2 seconds and sends for 1. Rank 1 receives for 4. */
const trace = {
  detailUntil: 4,
  activities: { offsets: [0, 2, 3], start: [0, 2, 0], end: [2, 3, 4], state: [1, 2, 3] },
};

function pixelsOf(columns, band, step) {
  const raster = new Raster(columns, band.height, COLOURS);
  raster.paint(trace, band, 0, step);
  return range(columns * band.height).map((pixel) => [...raster.pixels.subarray(4 * pixel, 4 * pixel + 4)]);
}

test("every rank in view is in exactly one band, and bands do not overlap", () => {
  const check = (first, count, rows) => {
    const bands = bandsOf([first / 4, (first + count) / 4], rows);
    const covered = bands.flatMap(({ firstRank, ranks }) => range(firstRank, firstRank + ranks));
    expect(covered.join()).toBe(range(Math.floor(first / 4), Math.ceil((first + count) / 4)).join());
    expect(bands.every(({ top, height }, at) => height > 0 && top + height <= (bands[at + 1]?.top ?? Infinity))).toBe(
      true,
    );
  };
  fc.assert(fc.property(fc.nat(99), fc.integer({ min: 4, max: 4000 }), fc.integer({ min: 30, max: 400 }), check), {
    seed: 1,
  });
});

test("activities that share a column divide its height by their time, and idle time makes it pale", () => {
  expect(pixelsOf(1, { top: 0, height: 3, firstRank: 0, ranks: 1 }, 4)).toEqual([
    [0, 150, 0, 255],
    [150, 0, 0, 255],
    [150, 0, 0, 255],
  ]);
});

test("ranks that share a pixel are mixed by their time, and nothing is drawn past the end", () => {
  expect(pixelsOf(2, { top: 0, height: 1, firstRank: 0, ranks: 2 }, 4)).toEqual([
    [50, 25, 100, 255],
    [0, 0, 0, 0],
  ]);
});
