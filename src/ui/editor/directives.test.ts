import { expect, test } from "vitest";
import { suggestionsAfter } from "./directives.ts";

const labels = (text, dialect) => suggestionsAfter(text, dialect).map(({ label }) => label);

test("a directive's name is offered after each language's own prefix, and nowhere else", () => {
  expect(labels("  !hpf$ ", "free")).toContain("DISTRIBUTE");
  expect(labels("CHPF$ ", "fixed")).toContain("ALIGN");
  expect(labels("#pragma hpf ", "c")).toContain("distribute");
  expect([...labels("CHPF$ ", "free"), ...labels("  a(", "free"), ...labels("#pragma omp ", "c")]).toEqual([]);
});

test("formats are offered where a dimension's format starts", () => {
  for (const text of ["a(", "a(*, ", "(CYCLIC(2),"])
    expect(labels(`!HPF$ DISTRIBUTE ${text}`, "free")).toContain("BLOCK");
  for (const text of ["", "a(CYCLIC(", "a(BLOCK) "]) expect(labels(`!HPF$ DISTRIBUTE ${text}`, "free")).toEqual([]);
});

test("C subscripts have brackets", () => {
  const { snippet } = suggestionsAfter("#pragma hpf ", "c").find(({ label }) => label === "align");
  expect(snippet.replace(/\$\{\d:([^}]*)\}/g, "$1")).toBe("align b[i][j] with a[i][j]");
});
