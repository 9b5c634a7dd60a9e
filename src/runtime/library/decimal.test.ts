import { expect, test } from "vitest";
import { fixedDigits, significantDigits, withPoint } from "./decimal.ts";

test("an exact tie goes to the even digit", () => {
  expect([0.5, 1.5, 2.5].map((value) => fixedDigits(value, 0))).toEqual(["0", "2", "2"]);
  expect([0.125, 0.375].map((value) => fixedDigits(value, 2))).toEqual(["12", "38"]);
  expect(fixedDigits(250, -2)).toBe("2");
});

test("digits are those of the binary value, however many are asked for", () => {
  expect(fixedDigits(0.1, 20)).toBe("10000000000000000555");
  expect(fixedDigits(2 ** 80, 1)).toBe(`${2n ** 80n}0`);
  expect(fixedDigits(2 ** -120, 120)).toBe(`${5n ** 120n}`);
});

test("rounding up to a power of ten raises the exponent", () => {
  expect(significantDigits(9.996, 3)).toEqual({ digits: "100", exponent: 1 });
  expect(significantDigits(-5e-324, 2)).toEqual({ digits: "49", exponent: -324 });
});

test("a fraction gets its leading zeros", () => {
  expect([withPoint("5", 2), withPoint("123", 0)]).toEqual(["0.05", "123."]);
});
