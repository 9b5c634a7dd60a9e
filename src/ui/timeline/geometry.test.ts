import { expect, test } from "vitest";
import { geometryOf, scaleAt } from "./geometry.ts";

const geometryFor = (time) => geometryOf({ time, ranks: 4 }, { width: 450, height: 200 }, [0, 100], [0, 1]);

test("a run that would be a sliver is shown again, whole, in the room that it leaves", () => {
  const geometry = geometryFor(2);
  const [left, right] = geometry.inset.range();
  expect(left).toBeGreaterThan(geometry.x(2));
  expect(scaleAt(geometry, (left + right) / 2).invert((left + right) / 2)).toBeCloseTo(1);
  expect(scaleAt(geometry, geometry.x(1))).toBe(geometry.x);
});

test("a run that can be read as it is, or that takes no time, is not magnified", () => {
  expect([50, 100, 0].map((time) => geometryFor(time).inset)).toEqual([undefined, undefined, undefined]);
});
