import temml from "temml";
import { expect, test } from "vitest";
import { showFormula } from "../../scenario/collective-formula.ts";
import { everyAlgorithm, planFor } from "../../scenario/collective.fixture.ts";
import { lowerBoundOf } from "../plan.ts";
import { counted, evaluate } from "./formula.ts";
import { printFormula } from "./print.ts";

test.each([
  ["a − b − c", -6],
  ["a + bc", 17],
  ["ab/c + 1", 2.2],
  ["c/(ab)", 5 / 6],
  ["ab²", 18],
  ["12(a + 1)", 36],
  ["max(a, c − b, ab)", 6],
])("%s is %d where a, b and c are 2, 3 and 5", (text, value) => {
  expect(evaluate({ text, symbols: { a: counted(2, ""), b: counted(3, ""), c: counted(5, "") } })).toBeCloseTo(
    value,
    12,
  );
});

test("a malformed formula is an error, not a value", () => {
  for (const text of ["a +", "(a", "a/bc", "a, b"]) expect(() => printFormula(text, "text")).toThrow(/malformed/);
});

test("a formula is typeset in symbols and with the numbers put in", () => {
  const shown = showFormula(planFor({ operation: "broadcast", algorithm: "chain:8", bytes: 4096 }).formula);
  expect(shown.text).toBe("(K + p − 2)(α + nβ/K)");
  expect(shown.textWithNumbers).toBe("(8 + 16 − 2) × (100 µs + 4,096 B × 10 ns/B / 8)");
  expect(shown.tex).toBe("\\left(K + p - 2\\right)\\left(\\alpha  + \\frac{n\\beta }{K}\\right)");
  expect(shown.value).toBeCloseTo(22 * 105.12e-6, 12);
  expect(shown.symbols.map(({ symbol }) => symbol).sort()).toEqual(["K", "n", "p", "α", "β"]);
});

test("every formula and bound prints as it is written, and is TeX that the page can set", () => {
  for (const { operation, name, algorithm, topology } of everyAlgorithm) {
    for (const ports of ["one", "all"]) {
      const { formula, problem } = planFor({
        operation,
        algorithm: name,
        topology,
        procs: algorithm.lacks ? 8 : 6,
        parameters: { ports },
      });
      for (const each of [formula, lowerBoundOf(operation, problem)]) {
        const { text, tex, texWithNumbers } = showFormula(each);
        expect(text).toBe(each.text);
        for (const source of [tex, texWithNumbers])
          expect(temml.renderToString(source, { throwOnError: true })).toMatch(/^<math/);
      }
    }
  }
});
