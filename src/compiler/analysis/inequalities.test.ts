import fc from "fast-check";
import { expect, test } from "vitest";
import { combinations } from "../../ir/section.ts";
import { mayBeSolvable } from "./inequalities.ts";

const VALUES = [-3, -2, -1, 0, 1, 2, 3];
const POINTS = combinations([VALUES, VALUES, VALUES]);
const BOX = [1, 2, 3].flatMap((u) => [1, -1].map((sign) => [3, 0, 0, 0].with(u, sign)));
const row = fc.tuple(fc.integer({ min: -8, max: 8 }), ...[1, 2, 3].map(() => fc.integer({ min: -3, max: 3 })));
const valueOf = ([constant, ...coefficients]: number[], point: number[]) =>
  coefficients.reduce((sum, c, u) => sum + c * point[u], constant);

test("against enumeration, it never denies a solution, and rarely allows one that isn't there", () => {
  const systems = fc.sample(fc.noBias(fc.tuple(fc.array(row, { maxLength: 2 }), fc.array(row, { maxLength: 3 }))), {
    seed: 5,
    numRuns: 1500,
  });
  const verdicts = systems.map(([equalities, inequalities]) => ({
    exists: POINTS.some(
      (point) => equalities.every((r) => valueOf(r, point) === 0) && inequalities.every((r) => valueOf(r, point) >= 0),
    ),
    allowed: mayBeSolvable(equalities, [...inequalities, ...BOX]),
  }));
  const impossible = verdicts.filter(({ exists }) => !exists);
  expect(verdicts.filter(({ exists, allowed }) => exists && !allowed)).toEqual([]);
  expect(impossible.length).toBeGreaterThan(300);
  expect(impossible.filter(({ allowed }) => allowed).length).toBeLessThan(0.05 * impossible.length);
});

test("an even number is never an odd one, however large", () => {
  expect(mayBeSolvable([[-1, 2, -2]], [])).toBe(false);
});
