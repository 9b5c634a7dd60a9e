import { expect, test } from "vitest";
import { semanticsOf } from "./operators.ts";

// The expected values follow from C99 and from two's complement.
test.each([
  ["add", "int32", 2147483647, 1, -2147483648],
  ["multiply", "int32", 1103515245, 1103515245, -1029531031],
  ["subtract", "uint32", 0, 1, 4294967295],
  ["divide", "int32", -7, 2, -3],
  ["divide", "int32", -1, 2, 0],
  ["remainder", "int32", -7, 2, -1],
  ["modulo", "int32", -7, 2, 1],
  ["power", "int32", 2, -1, 0],
  ["multiply", "int64", 1103515245, 1103515245, 1217745895947410025n],
  ["remainder", "int64", 1217745895947410025n, 2147483648, 1117952617],
  ["subtract", "uint64", 0, 1, 18446744073709551615n],
  ["shiftRight", "int32", -8, 1, -4],
  ["add", "float32", 16777216, 1, 16777216],
  ["max", "float64", NaN, 1, 1],
  ["round", "float64", -2.5, 0, -3],
] as const)("%s on %s takes %s and %s to %s", (operator, type, a, b, result) => {
  expect(semanticsOf(operator, type, type)(a, b)).toBe(result);
});

test("integer division by zero is refused", () => {
  expect(() => semanticsOf("divide", "int32", "int32")(1, 0)).toThrow("division by zero");
});
