import { expect, test } from "vitest";
import { compareAlgorithms, type CurveRequest } from "./collective-curves.ts";
import { collectiveScenarioOf } from "./collective-scenario.ts";
import { complete } from "./work.ts";

function compare(given: object, request: Omit<CurveRequest, "configuration">) {
  const { shared } = collectiveScenarioOf({ machine: "textbook", operation: "broadcast", ...given });
  return complete(compareAlgorithms({ configuration: shared, ...request }));
}

test("the tree gives way to scatter-allgather where their formulas cross", () => {
  const { crossovers } = compare({}, { against: "bytes", algorithms: ["mst", "scatter-allgather"] });
  expect(crossovers).toMatchObject([{ from: "mst", to: "scatter-allgather" }]);
  // 4(α + nβ) = 19α + 1.875nβ
  expect(crossovers[0].at / ((15 * 1e-4) / (2.125 * 1e-8))).toBeCloseTo(1, 6);
});

test("against p, an algorithm has points only where it applies, and auto is never above another", () => {
  const { curves, lowerBound, crossovers } = compare({ root: 9 }, { against: "procs", values: [4, 6, 8] });
  const pointsOf = (name: string) => curves.find((curve) => curve.name === name)?.points ?? [];
  expect(pointsOf("nesbt").map((point) => point !== null)).toEqual([true, false, true]);
  expect(crossovers.filter(({ from }) => from === "nesbt")).toEqual([]);
  pointsOf("auto").forEach((point, step) => {
    expect(point?.time).toBeCloseTo(Math.min(...curves.map(({ points }) => points[step]?.time ?? Infinity)), 12);
    expect(point?.time).toBeGreaterThan(lowerBound[step]);
  });
});

test("the ranks stop at what a fixed topology holds", () => {
  expect(compare({ topology: "torus:5x2" }, { against: "procs", algorithms: ["mst"] }).values).toEqual([
    2, 3, 4, 6, 8, 10,
  ]);
});

test("a point that takes long has only its model, unless asked for", () => {
  const point = (thorough: boolean) =>
    compare({ procs: 512 }, { against: "bytes", values: [4096], algorithms: ["scatter-allgather"], thorough }).curves[0]
      .points[0];
  expect(point(false)?.time).toBeNull();
  expect(point(true)?.time).toBeCloseTo(point(false)?.modelTime ?? NaN, 9);
});

test("choices alone have curves and no crossovers", () => {
  const { curves, crossovers } = compare({}, { against: "bytes", values: [8, 65_536], algorithms: ["auto", "mpich"] });
  expect([curves.length, crossovers]).toEqual([2, []]);
});

test("what applies at none of the points says why", () => {
  expect(() => compare({ operation: "butterfly" }, { against: "procs", values: [3, 6] })).toThrow(/power of two/);
  expect(() => compare({ topology: "mesh" }, { against: "bytes", algorithms: ["nesbt"] })).toThrow(/needs a hypercube/);
});
