import fc from "fast-check";
import { expect, test } from "vitest";
import { PRESETS } from "../../machine/presets.ts";
import { simulateDesign, withFirstMessageLost } from "../../scenario/collective.fixture.ts";
import { evaluate } from "../formula/formula.ts";
import { matrixProducts } from "./matrix-product.ts";

const { textbook } = PRESETS;

test("every design multiplies real matrices of any shape on any number of ranks", () => {
  const extent = fc.integer({ min: 1, max: 23 });
  fc.assert(
    fc.property(fc.tuple(extent, extent, extent), fc.integer({ min: 1, max: 12 }), (shape, ranks) => {
      for (const { check, stages } of matrixProducts(shape, ranks, textbook))
        expect(check(stages, 1)).toBeLessThan(1e-12);
    }),
    { seed: 4, numRuns: 20 },
  );
});

test("losing a message in any stage spoils the product", () => {
  for (const { check, stages } of matrixProducts([12, 18, 6], 6, textbook)) {
    const spoiled = withFirstMessageLost(stages);
    expect(spoiled.length).toBeGreaterThan(0);
    for (const each of spoiled) expect(check(each, 1)).not.toBeLessThan(1e-3);
  }
});

test("with C in place a rank receives [PQ(c − 1) + QR(r − 1)]/p numbers", () => {
  for (const design of matrixProducts([48, 24, 96], 12, textbook).filter(
    ({ choices }) => choices["in place"] === "C",
  )) {
    const [columns, rows] = design.grid;
    expect(simulateDesign(design, textbook).totals.bytes).toBe(8 * (48 * 24 * (columns - 1) + 24 * 96 * (rows - 1)));
  }
});

test("the formula is exact with C in place, and within 15% where a matrix is transposed", () => {
  for (const design of matrixProducts([128, 64, 256], 16, textbook)) {
    const ratio = simulateDesign(design, textbook).time / evaluate(design.formula);
    expect(Math.abs(ratio - 1)).toBeLessThan(design.choices["in place"] === "C" ? 1e-9 : 0.15);
  }
});
