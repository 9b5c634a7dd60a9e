import { expect, test } from "vitest";
import { createSystem } from "../system.ts";

function library(standardInput = "") {
  const system = createSystem({ arguments: [], standardInput, files: [], seed: 1 });
  return { system, call: (name, ...operands) => system.routines[`fortran.${name}`](...operands) };
}

function write(format, ...values) {
  const { system, call } = library();
  call("write.begin", 6, format, "");
  for (const value of values) call("write.put", value, "int32");
  call("write.end");
  return system.finish().output;
}

function read(input, format, count) {
  const { call } = library(input);
  call("read.begin", 5, format, "", 1, 1, 1);
  const values = Array.from({ length: count }, () => (call("read.next", "float64", 0) ? call("read.value") : "kept"));
  return [...values, call("read.end")];
}

test("a format that runs out starts a new record at its last outermost group", () => {
  expect(write("('x', i2, 2(i2))", 1, 2, 3, 4, 5, 6)).toBe("x 1 2 3\n 4 5\n 6\n");
});

test.each([
  ["('x')", "more items than the format has descriptors for"],
  ["(i3", "no closing parenthesis"],
  ["(f8)", "needs the number of decimals"],
  ["(i999999999)", "a size that is not from 0"],
  ["(*('x'))", "repeats a group that takes no item"],
  ["(30000(30000(30000(1x))), i1)", "repeats a group that takes no item"],
])("the format %s is refused", (format, message) => expect(() => write(format, 1)).toThrow(message));

test("list-directed input has repeats, null values and a slash, over any lines", () => {
  expect(read("2*1.5d1\r\n\r\n,, -.5 / 9\r\n", "*", 5)).toEqual([15, 15, "kept", -0.5, "kept", 0]);
});

test("a field without a point takes the descriptor's decimals", () => {
  expect(read("12345 1.5", "(f5.2, f4.2, f3.0)", 3)).toEqual([123.45, 1.5, 0, 0]);
});

test("input that runs out or is no number gives gfortran's status", () => {
  expect(read("1", "*", 2)).toEqual([1, "kept", -1]);
  expect(read("x", "*", 1)).toEqual(["kept", 5010]);
});
