import { expect, test } from "vitest";
import type { Curve, Curves } from "../../../scenario/collective-curves.ts";
import { plotOf } from "./curves-plot.ts";

const curve = (name: string, times: (number | undefined)[]): Curve => ({
  name,
  kind: "algorithm",
  points: times.map((time) => (time === undefined ? null : { time, modelTime: time, chosen: name })),
});

const curves: Curves = {
  against: "procs",
  values: [1, 4, 16, 64],
  curves: [curve("tree", [1, 4, 8, 12]), curve("ring", [2, 3, 6, 8]), curve("cube", [undefined, undefined, 5])],
  lowerBound: [0, 2, 2, 4],
  crossovers: [{ at: 2.5, time: 2.5, from: "tree", to: "ring" }],
};

test("the lead changes at a crossover, and around a point at which only some algorithms apply", () => {
  expect(plotOf(curves, [], false, 4).bands?.stretches).toEqual([
    { from: 1, name: "tree" },
    { from: 2.5, name: "ring" },
    { from: 8, name: "cube" },
    { from: 32, name: "ring" },
  ]);
});

test("times are divided by the lower bound wherever that is not zero", () => {
  expect(plotOf(curves, [], true, 4).series[0].values).toEqual([null, 2, 4, 3]);
});
