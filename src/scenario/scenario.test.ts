import { describe, expect, test } from "vitest";
import { scenarioOf } from "./program-scenario.ts";
import { ranksOf } from "./resolve-setting.ts";
import { formatScenario, parseScenario } from "./scenario.ts";
import { configurationOf, withChange } from "./sides.ts";

const files = [{ name: "a.f90", text: "end" }];
const read = (fields) =>
  parseScenario(JSON.stringify({ version: 1, kind: "program", shared: { files }, ...fields }), "saved.json");

test("the defaults of format 1 never change, whatever fields are added", () => {
  expect(read({})).toMatchObject({
    version: 1,
    kind: "program",
    shared: {
      files,
      defines: [],
      arguments: [],
      standardInput: "",
      machine: "ipsc860",
      parameters: {},
      topology: null,
      network: "links",
      placement: "binary",
      procs: null,
      seed: 1,
      grid: null,
      layouts: [],
      passes: "all",
    },
    before: {},
    after: {},
  });
});

test("a side overrides only the fields that it names, and may return one to its default", () => {
  const scenario = read({ shared: { files, procs: 8, machine: "cm5" }, before: { procs: null, topology: "torus" } });
  expect(configurationOf(scenario, "before")).toMatchObject({ procs: null, topology: "torus", machine: "cm5" });
  expect(configurationOf(scenario, "after")).toMatchObject({ procs: 8, topology: null, machine: "cm5" });
});

test("a change reaches the after side and spares what the before side has of its own", () => {
  const scenario = withChange(read({ before: { procs: 2 }, after: { procs: 4, seed: 9 } }), { procs: 6 });
  expect(configurationOf(scenario, "before").procs).toBe(2);
  expect(configurationOf(scenario, "after")).toMatchObject({ procs: 6, seed: 9 });
});

test("names that objects treat specially survive saving", () => {
  const defines = ["__proto__", "constructor"].map((name) => ({ name, value: "3" }));
  const scenario = scenarioOf({ files: [{ name: "__proto__", text: "" }], defines });
  expect(parseScenario(formatScenario(scenario), "saved.json")).toEqual(scenario);
});

test.each([
  [{ version: 2, kind: "anything" }, "newer Haloscope"],
  [{ version: undefined }, "no version number"],
  [{ kind: "weather" }, '"weather" is not a kind of scenario'],
  [{ shared: {} }, "files is missing"],
  [{ shared: { files, prcs: 4 } }, "prcs is not a known field"],
  [{ shared: { files, procs: 2.5 } }, "saved.json: procs:"],
  [{ shared: { files: [...files, ...files] } }, "Two files have the same name"],
  [{ after: { machine: "cray" } }, 'no machine "cray"'],
  [{ shared: { files, parameters: { latency: 1 } } }, 'no machine parameter "latency"'],
])("%j is refused with its cause", (fields, cause) => {
  expect(() => read(fields)).toThrow(cause);
});

test("a fault in the JSON is placed by its line", () => {
  expect(() => parseScenario('{\r\n"version": 1,\r\n}', "saved.json")).toThrow(
    /^.*saved.json is not valid JSON.*line 3$/,
  );
});

describe("P", () => {
  const setting = (fields) => scenarioOf({ files, ...fields }).shared;
  const processors = [5];

  test.each([
    ["is what was asked for", { procs: 3, topology: "torus:4x2" }, { grid: [3, 2], processors }, 3],
    ["else the size of the grid", { topology: "torus:4x2" }, { grid: [3, 2], processors }, 6],
    ["else of a shaped topology", { topology: "torus:4x2" }, { processors }, 8],
    ["else of the PROCESSORS directive", { topology: "fat-tree:4" }, { processors }, 5],
    ["else 16", {}, {}, 16],
  ])("%s", (_, fields, shapes, ranks) => {
    expect(ranksOf(setting(fields), shapes)).toBe(ranks);
  });
});
