import { expect, test } from "vitest";
import { dialectOf } from "./dialect.ts";

test.each([
  ["for (i = 0; i < n; i++) a[i] = 0;", "c"],
  ["/* program for the end\nend */\nint main(void)\n{\n}", "c"],
  ["void f(int n) {\n  g(n);\n}", "c"],
  ["do i = 1, n;\n  a(i) = 0;\nend do", "free"],
  ["c = matmul(a, b)", "free"],
  ["C     A comment\n      X = 1\n      END", "fixed"],
  ["      X = 1 +\n     & 2", "fixed"],
  ["      x = 1 + &\n     & 2", "free"],
])("pasted %j is %s", (text, dialect) => expect(dialectOf({ name: "program", text })).toBe(dialect));

test("an extension outweighs the text", () => {
  expect(["a.c", "A.F", "a.F90"].map((name) => dialectOf({ name, text: "x = 1" }))).toEqual(["c", "fixed", "free"]);
});
