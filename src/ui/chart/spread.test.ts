import { expect, test } from "vitest";
import { spread } from "./spread.ts";

test("labels that have room stay where they are", () => {
  expect(spread([80, 10, 40], 10, [0, 100])).toEqual([80, 10, 40]);
});

test("labels that want one place share it evenly, in their order", () => {
  expect(spread([50, 50, 50, 5], 10, [0, 100])).toEqual([40, 50, 60, 5]);
});

test("a crowd at an edge moves inwards and pushes its neighbours", () => {
  expect(spread([0, 0, 0, 25], 10, [0, 100])).toEqual([0, 10, 20, 30]);
  expect(spread([100, 100], 10, [0, 100])).toEqual([90, 100]);
});
