import { expect, test } from "vitest";
import { termsOf } from "./terms.ts";

test("a formula breaks only at the sums outside its brackets and fractions", () => {
  expect(termsOf(String.raw`L\left(a+b\right)+\frac{a+b}{p}+c`)).toEqual([
    String.raw`L\left(a+b\right)`,
    String.raw`\frac{a+b}{p}`,
    "c",
  ]);
});
