import { expect, test } from "vitest";
import { timeTicks } from "./time-ticks.ts";

const labels = (interval, width) => timeTicks(interval, width).map(({ label }) => label);

test("an axis has one unit, which suits its largest time", () => {
  expect(labels([0, 0.0021], 300)).toEqual(["0", "0.5 ms", "1.0 ms", "1.5 ms", "2.0 ms"]);
  expect(labels([0, 450e-6], 300)).toEqual(["0", "100 µs", "200 µs", "300 µs", "400 µs"]);
});

test("labels stay different however deep the zoom", () => {
  for (const width of [1, 1e-3, 1e-5, 1e-7]) {
    const shown = labels([12.3, 12.3 + width], 500);
    expect(shown.length).toBeGreaterThan(1);
    expect(new Set(shown).size).toBe(shown.length);
  }
});
