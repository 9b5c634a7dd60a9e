import { expect, test } from "vitest";
import { collectiveScenarioOf, OPERATION_NAMES, studyScenarioOf } from "../../scenario/collective-scenario.ts";
import { runCollective } from "../../scenario/collective-run.ts";
import { configurationOf, SIDES } from "../../scenario/sides.ts";
import { complete } from "../../scenario/work.ts";
import { withCall, withSideChange, withStudy, withSubject } from "./changes.ts";

test("a change to either side leaves the other as it was", () => {
  const scenario = collectiveScenarioOf({ algorithm: "bucket" });
  const right = withSideChange(scenario, "after", { algorithm: "mst", placement: "gray" });
  expect(configurationOf(right, "before")).toEqual(scenario.shared);
  expect(configurationOf(right, "after")).toMatchObject({ algorithm: "mst", placement: "gray" });
  expect(withSideChange(right, "before", { placement: "gray" }).before).toEqual({ algorithm: "bucket" });
});

test("a side with ports of its own follows the machine's other parameters", () => {
  const scenario = collectiveScenarioOf({ machine: "cm2" }, { parameters: { ports: "one" } });
  expect(withCall(scenario, { parameters: { beta: 1e-9 } }).before).toEqual({
    parameters: { beta: 1e-9, ports: "one" },
  });
  expect(withCall(scenario, { machine: "ipsc860", parameters: {} }).before).toEqual({});
});

test("a root and a grid give way to fewer ranks", () => {
  const scenario = collectiveScenarioOf({ procs: 16, root: 9, grid: [4, 4] });
  expect(withCall(scenario, { procs: 8 }).shared).toMatchObject({ root: 0, grid: null });
  expect(withCall(scenario, { bytes: 8 }).shared).toMatchObject({ root: 9, grid: [4, 4] });
});

test("chosen designs outlast another machine, but not another number of ranks", () => {
  const scenario = { ...studyScenarioOf({ design: "one" }), before: { design: "another" } };
  expect(withStudy(scenario, { machine: "cm2" })).toMatchObject({ shared: { design: "one" }, before: scenario.before });
  expect(withStudy(scenario, { procs: 4 })).toEqual(studyScenarioOf({ procs: 4 }));
});

test.each(OPERATION_NAMES)("both sides run after a switch to %s", (operation) => {
  const scenario = withSubject(collectiveScenarioOf({ procs: 4, algorithm: "hybrid:2x2" }), operation);
  if (scenario.kind !== "collective") return expect.unreachable();
  for (const side of SIDES)
    expect(complete(runCollective(configurationOf(scenario, side))).trace.totals.messages).toBeGreaterThan(0);
});
