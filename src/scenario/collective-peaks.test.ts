import { expect, test } from "vitest";
import { surveyPeaks } from "./collective-peaks.ts";
import { collectiveScenarioOf } from "./collective-scenario.ts";
import { complete } from "./work.ts";

function survey(topology: string, against: "shape" | "bytes") {
  const call = { operation: "alltoall", machine: "bgl", network: "packets", topology } as const;
  const { points, curves } = complete(surveyPeaks({ configuration: collectiveScenarioOf(call).shared, against }));
  const sharesOf = (name: string) => curves.find((curve) => curve.name === name).shares;
  const beatsDirect = (name: string) => sharesOf(name).map((share, at) => share > sharesOf("direct-adaptive")[at]);
  return { points, beatsDirect };
}

test("direct routing is ahead of two-phase on equal sides, and behind on a long one", () => {
  const { points, beatsDirect } = survey("torus:8x8", "shape");
  expect([points[0].sides, points.at(-1).sides]).toEqual([
    [12, 12],
    [36, 4],
  ]);
  expect([beatsDirect("two-phase")[0], beatsDirect("two-phase").at(-1)]).toEqual([false, true]);
});

test("the virtual mesh is ahead of direct routing for short messages, and behind for long ones", () => {
  const { points, beatsDirect } = survey("torus:4x4x4", "bytes");
  expect([points[0].bytes, points.at(-1).bytes]).toEqual([8, 4 * 240 - 48]);
  expect([beatsDirect("virtual-mesh")[0], beatsDirect("virtual-mesh").at(-1)]).toEqual([true, false]);
});
