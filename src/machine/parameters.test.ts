import { expect, test } from "vitest";
import { machineFromJson } from "./machine-file.ts";
import { PARAMETER_NAMES, withParameters } from "./parameters.ts";
import { PRESET_NAMES, presetNamed, PRESETS } from "./presets.ts";

test.each(PRESET_NAMES)("every parameter of %s is in range and has a source", (name) => {
  const machine = presetNamed(name.toUpperCase());
  expect(withParameters(machine, Object.fromEntries(PARAMETER_NAMES.map((each) => [each, machine[each]])))).toEqual(
    machine,
  );
  expect(Object.keys(machine.sources).sort()).toEqual([...PARAMETER_NAMES, "topology"].sort());
});

test("a changed parameter loses its source, and the preset stays as it was", () => {
  const machine = withParameters(PRESETS.ipsc860, { beta: "0", hop: " 1E-6", ports: "All" });
  expect([machine.beta, machine.hop, machine.ports]).toEqual([0, 1e-6, "all"]);
  expect([machine.sources.beta.mark, PRESETS.ipsc860.sources.beta.mark]).toEqual(["assumed", "published"]);
});

test.each(["", "-1", "1us", "0x10", "1,5", "Infinity", "1e400", NaN, null, true, [1]])("%j is not a time", (beta) => {
  expect(() => withParameters(PRESETS.cm5, { beta })).toThrow("beta must be a plain number from 0");
});

test("a machine file changes its base, which by default is the textbook machine", () => {
  expect(machineFromJson({ alpha: 1 })).toMatchObject({ alpha: 1, beta: 10e-9, topology: "hypercube" });
  const file = { base: "cm5", name: "Ours", topology: "torus:3d", flop: 1e-9 };
  expect(machineFromJson(file)).toMatchObject({ name: "Ours", topology: "torus:3d", flop: 1e-9, beta: 0.12e-6 });
});

test.each([
  ["[]", "one JSON object"],
  ['{ "base": "cray" }', 'no machine "cray"'],
  ['{ "name": 3 }', '"name" in a machine file'],
  ['{ "topology": "donut" }', 'no topology "donut"'],
  ['{ "latency": 1 }', 'no machine parameter "latency"'],
  ['{ "__proto__": 1 }', 'no machine parameter "__proto__"'],
  ['{ "ports": "two" }', "one of one, all"],
])("the machine file %s is refused", (text, cause) => {
  expect(() => machineFromJson(JSON.parse(text))).toThrow(cause);
});
