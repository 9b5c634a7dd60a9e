import { expect, test } from "vitest";
import { advance, firstFinish, revealing, spanOf, zoomed } from "./clock.ts";

const runsOf = (...times) => times.map((time) => ({ time, detailUntil: time }));

/** The positions in one play of a window, in a thousand frames. */
function play(window, finish) {
  const positions = [window[0]];
  while (positions.at(-1) < window[1]) positions.push(advance(positions.at(-1), 0.001, window, finish));
  return positions;
}

test("on one scale both sides show the same instant, and fitted the same share of their runs", () => {
  expect([50, 1].map((time) => spanOf(time, runsOf(50, 1), "same"))).toEqual([50, 50]);
  expect([50, 1].map((time) => spanOf(time, runsOf(50, 1), "fit"))).toEqual([50, 1]);
  expect([firstFinish(runsOf(50, 1), "same"), firstFinish(runsOf(50, 1), "fit")]).toEqual([0.02, 1]);
});

test("a run that is 50 times shorter is still on for over a third of the play, which takes no longer for it", () => {
  const positions = play([0, 1], 0.02);
  expect(positions.filter((position) => position < 0.02).length).toBeGreaterThan(333);
  expect(Math.abs(positions.length - 1000)).toBeLessThan(5);
});

test("the pace is even when no run ends early in the window", () => {
  expect(play([0, 1], 0.8)[500]).toBeCloseTo(0.5);
  expect(play([0.5, 0.7], 0.02)[500]).toBeCloseTo(0.6);
});

test("runs that take no time still play to the end", () => {
  expect(spanOf(0, runsOf(0, 0), "same")).toBe(1);
  expect(play([0, 1], firstFinish(runsOf(0, 3), "same")).at(-1)).toBe(1);
});

test("a zoom keeps its anchor in place and stays inside the run", () => {
  expect(zoomed([0, 1], 0.5, 0.25)).toEqual([0.125, 0.625]);
  expect(zoomed([0.75, 1], 0.5, 0.75)).toEqual([0.5, 1]);
  expect(zoomed([0.25, 1], 1.5, 0.5)).toEqual([0, 1]);
});

test("the window moves only when the playhead has left it", () => {
  expect(revealing([0, 0.25], 0.2)).toEqual([0, 0.25]);
  expect(revealing([0, 0.25], 0.5)).toEqual([0.375, 0.625]);
});

test("the part before the trace limit is played as slowly as a short run", () => {
  expect(firstFinish([{ time: 100, detailUntil: 1 }, ...runsOf(5)], "fit")).toBe(0.01);
});
