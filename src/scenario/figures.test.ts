import { expect, test } from "vitest";
import { describeGain } from "./figures.ts";
import { formatBytes, formatSeconds } from "./quantities.ts";

test("quantities have three digits and a prefix", () => {
  expect([0, 0.001254, 0.9996, 42.5e-6, 12345].map(formatSeconds)).toEqual([
    "0 s",
    "1.25 ms",
    "1 s",
    "42.5 µs",
    "12,345 s",
  ]);
  expect([8, 23808].map(formatBytes)).toEqual(["8 B", "23.8 kB"]);
});

test("a gain says which way it goes", () => {
  expect([describeGain(7.4, 1), describeGain(1, 2), describeGain(1, 1.0001), describeGain(0, 0)]).toEqual([
    "7.4× faster",
    "2× slower",
    "same time",
    "same time",
  ]);
});
