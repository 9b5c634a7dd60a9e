import { expect, test } from "vitest";
import { geometryOf, plotAt } from "./geometry.ts";

const geometryFor = (time) => geometryOf({ time, ranks: 4 }, { width: 450, height: 200 }, [0, 100], [0, 1]);

test("a run that would be a sliver is shown again, whole, in the room that it leaves", () => {
  const geometry = geometryFor(2);
  const [left, right] = geometry.inset.x.range();
  expect(left).toBeGreaterThan(geometry.main.x(2));
  expect(plotAt(geometry, [(left + right) / 2, 100]).x.invert((left + right) / 2)).toBeCloseTo(1);
  expect(plotAt(geometry, [geometry.main.x(1), 100])).toBe(geometry.main);
});

test("a run that can be read as it is, or that takes no time, is not magnified", () => {
  expect([50, 100, 0].map((time) => geometryFor(time).inset)).toEqual([undefined, undefined, undefined]);
});
