import { expect, test } from "vitest";
import { defineOf, definesAfterEdit, shrink } from "./sizes.ts";

const size = (name: string, value: number, line = 1) => ({ name, value, span: { file: "a.f90", line } });

test("shrinking cuts the large sizes, and leaves small and fractional values alone", () => {
  const [n, m, ...others] = [size("n", 8192), size("m", 100), size("steps", 50), size("c", 99.5)];
  expect(shrink([n, m, ...others])).toEqual({ large: [n, m], to: 64 });
});

test("shrinking goes on by halves, and ends", () => {
  expect(shrink([size("n", 64)]).to).toBe(32);
  expect(shrink([size("n", 16)]).large).toEqual([]);
});

test("editing the line of a size drops its override, and editing another line does not", () => {
  const old = { name: "a.f90", text: "parameter (n = 8)\r\nparameter (m = 4)\r\n" };
  const defines = [
    { name: "N", value: "64" },
    { name: "m", value: "32" },
  ];
  const sizes = [size("n", 64, 1), size("m", 32, 2)];
  expect(definesAfterEdit(defines, sizes, old, `! new\n${old.text}`)).toEqual(defines);
  expect(definesAfterEdit(defines, sizes, old, old.text.replace("8", "9"))).toEqual([defines[1]]);
});

test("a C macro is not taken for another that differs in case", () => {
  expect(defineOf(size("n", 4), [{ name: "N", value: "100" }])).toBeUndefined();
});
