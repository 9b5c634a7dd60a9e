import { expect, test } from "vitest";
import { parseCount, parseDefine, parseNumber, parseShape } from "./typed-values.ts";

test.each([
  [" 64\u00a0", 64],
  ["−1.5", -1.5],
  ["2e−6", 2e-6],
  ["1.0D3", 1000],
  ["６４", 64],
])("%j is the number %d", (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

test.each(["", "1,024", "1 024", "0x10", "12abc", "1e999", "10²", "Infinity"])(
  "%j is not taken for a number",
  (text) => {
    expect(() => parseNumber(text)).toThrow("is not a number");
  },
);

test.each(["0", "-4", "2.5"])("%j is not a count", (text) => {
  expect(() => parseCount(text)).toThrow("whole number from 1");
});

test("a shape is written with x or ×, and has no empty side", () => {
  expect(parseShape("8 × 4X2")).toEqual([8, 4, 2]);
  for (const text of ["4x", "4x0", "4,4"]) expect(() => parseShape(text)).toThrow("not a shape");
});

test("a define is read as a compiler reads -D", () => {
  expect(["N = 8", "-DMINI", "EMPTY=", "A=B=C"].map(parseDefine)).toEqual([
    { name: "N", value: "8" },
    { name: "MINI", value: "1" },
    { name: "EMPTY", value: "" },
    { name: "A", value: "B=C" },
  ]);
});
