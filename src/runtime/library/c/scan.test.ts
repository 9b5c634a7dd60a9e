import { expect, test } from "vitest";
import { scan } from "./scan.ts";

test.each([
  ["12\n -3.5e2x", "%d%lf", [12, -350], 2],
  ["010 0x1f ff 0x1.8p1", "%i %i %x %f", [8, 31, 255, 3], 4],
  ["12345", "%2d%*1d%d", [12, 45], 2],
  ["a b,c", "%[^,],%s", ["a b", "c"], 2],
  ["1 x", "%d%c", [1, 32], 2],
  ["1;2", "%d,%d", [1], 1],
  ["x", "%d", [], 0],
  ["  ", "%d", [], -1],
])("%j read with %j gives %j and returns %d", (text, template, values, count) => {
  expect(scan(text, 0, template)).toMatchObject({ values, count });
});

test("a scan stops before what it does not take, and meets the end only by looking past it", () => {
  expect(scan("1 22\n", 1, "%d")).toMatchObject({ position: 4, hitEnd: false });
  expect(scan("1 22", 1, "%d")).toMatchObject({ position: 4, hitEnd: true });
});
