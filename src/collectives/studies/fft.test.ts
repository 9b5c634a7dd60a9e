import { expect, test } from "vitest";
import { PRESETS } from "../../machine/presets.ts";
import { simulateDesign, withFirstMessageLost } from "../../scenario/collective.fixture.ts";
import { evaluate } from "../formula/formula.ts";
import { ffts } from "./fft.ts";

const allPorts = { ...PRESETS.textbook, ports: "all" as const, alpha: 1e-7 };

test.each([
  [2, 1],
  [2, 2],
  [16, 16],
  [32, 16],
  [64, 8],
  [256, 8],
  [1024, 4],
])("every variant transforms %i points on %i ranks", (points, ranks) => {
  for (const { check, stages } of ffts(points, ranks, allPorts)) expect(check(stages, 3)).toBeLessThan(1e-10);
});

test("losing a message in any stage spoils the transform", () => {
  for (const { check, stages } of ffts(64, 4, allPorts)) {
    const spoiled = withFirstMessageLost(stages);
    expect(spoiled.length).toBeGreaterThan(0);
    for (const each of spoiled) expect(check(each, 1)).not.toBeLessThan(1e-5);
  }
});

test("a rank sends dK points in whole exchanges, K/2 in each half exchange, and under K in a transpose", () => {
  const sent = ffts(1024, 8, PRESETS.textbook).map((design) => [
    Object.values(design.choices).join(" "),
    simulateDesign(design, PRESETS.textbook).totals.bytes / 16 / 8,
  ]);
  // With consecutive allocation the bits that leave the ranks are still to be done, and have to come back.
  expect(Object.fromEntries(sent)).toEqual({
    "butterfly consecutive": 3 * 128,
    "butterfly cyclic": 3 * 128,
    "half exchange consecutive": 4 * 64,
    "half exchange cyclic": 3 * 64,
    "transpose consecutive": 2 * 112,
    "transpose cyclic": 112,
  });
});

test.each([PRESETS.textbook, allPorts])("the formulas hold on the textbook machine with ports $ports", (machine) => {
  for (const design of ffts(4096, 16, machine)) {
    // In a pipeline the rank with the most arithmetic computes while packets that it needs later are on their way.
    const digits = design.choices.variant === "pipelined" ? 1 : 9;
    expect(simulateDesign(design, machine).time / evaluate(design.formula)).toBeCloseTo(1, digits);
  }
});

test("sizes that aren't powers of two are refused", () => {
  expect(() => ffts(1000, 8, allPorts)).toThrow(/powers of two/);
  expect(() => ffts(1024, 12, allPorts)).toThrow(/powers of two/);
  expect(() => ffts(4, 8, allPorts)).toThrow(/a point for each rank/);
});
