import { PASS_NAMES, passesOn } from "../../scenario/passes.ts";
import type { Configuration, ProgramScenario } from "../../scenario/program-scenario.ts";
import { machineOf } from "../../scenario/resolve-setting.ts";
import { configurationOf, SIDES, type SideName } from "../../scenario/sides.ts";
import { formatShape } from "../../scenario/typed-values.ts";

export const TITLES = { before: "Before", after: "After" };

type Field = keyof Configuration;

const NAMES: Partial<Record<Field, string>> = {
  files: "program",
  defines: "sizes",
  standardInput: "input",
  procs: "P",
  passes: "optimizations",
  candidate: "layout",
};

const listed = (items: readonly string[]): string => items.join(", ") || "none";

function describePasses(configuration: Configuration): string {
  const on = passesOn(configuration);
  const off = PASS_NAMES.filter((name) => !on.includes(name));
  const text = off.length === 0 ? "all optimizations" : off.length < on.length ? `all but ${listed(off)}` : listed(on);
  return configuration.passes === "all" || on.length === 0 ? text : `${text}, forced`;
}

function describeField(configuration: Configuration, field: Field): string {
  const { files, defines, grid } = configuration;
  if (field === "files") return listed(files.map(({ name }) => name));
  if (field === "defines") return defines.map(({ name, value }) => `${name}=${value}`).join(", ") || "as in the source";
  if (field === "passes") return describePasses(configuration);
  if (field === "machine") return machineOf(configuration).name;
  if (field === "topology") return configuration.topology ?? machineOf(configuration).topology;
  if (field === "grid" && grid) return formatShape(grid);
  const value = configuration[field];
  if (value === null) return "automatic";
  if (typeof value !== "object") return String(value);
  return listed(Array.isArray(value) ? value.map(String) : Object.entries(value).map((entry) => entry.join("=")));
}

export interface Difference extends Record<SideName, string> {
  readonly fields: readonly Field[];
  readonly name: string;
}

export function differencesOf(scenario: ProgramScenario): Difference[] {
  const [before, after] = SIDES.map((side) => configurationOf(scenario, side));
  const own = Object.keys({ ...scenario.before, ...scenario.after }) as Field[];
  return [...new Set(own.map((field) => (field === "without" ? "passes" : field)))]
    .map((field) => ({
      fields: field === "passes" ? ([field, "without"] as const) : [field],
      name: NAMES[field] ?? field,
      before: describeField(before, field),
      after: describeField(after, field),
    }))
    .filter(({ fields: [field], ...told }) =>
      field === "passes" ? told.before !== told.after : JSON.stringify(before[field]) !== JSON.stringify(after[field]),
    );
}

/** What sets a side apart, unless that is only the usual: no optimization before, and the ticked ones after. */
export function describeOwn(scenario: ProgramScenario, side: SideName): string {
  return differencesOf(scenario)
    .flatMap(({ fields: [field], name, ...told }) => {
      if (field === "files") return "its own program";
      if (field === "passes") return told.before === "none" ? [] : told[side];
      return ["defines", "machine", "topology", "layouts"].includes(field) ? told[side] : `${name} ${told[side]}`;
    })
    .join("; ");
}
