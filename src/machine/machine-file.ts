import { MachineError } from "./machine-error.ts";
import type { Machine } from "./machine.ts";
import { withParameters } from "./parameters.ts";
import { presetNamed } from "./presets.ts";
import { resolveTopology } from "./resolve-topology.ts";

/** The machine that a parsed JSON file describes: a `base` preset, with any `name`, `topology` and parameters. */
export function machineFromJson(json: unknown): Machine {
  if (typeof json !== "object" || json === null || Array.isArray(json)) {
    throw new MachineError('A machine file holds one JSON object, such as { "base": "cm5", "beta": 1e-8 }.');
  }
  const { base = "textbook", name = "Custom machine", topology, ...parameters } = json as Record<string, unknown>;
  const machine = { ...withParameters(presetNamed(text("base", base)), parameters), name: text("name", name) };
  if (topology === undefined) return machine;
  const sources = { ...machine.sources, topology: { mark: "assumed", note: "Set by you." } } as const;
  const rewired = { ...machine, topology: text("topology", topology), sources };
  // A misspelt topology is reported now, even if an option goes on to replace it.
  resolveTopology(undefined, 1, rewired);
  return rewired;
}

function text(field: string, value: unknown): string {
  if (typeof value !== "string") throw new MachineError(`"${field}" in a machine file must be a string.`);
  return value;
}
