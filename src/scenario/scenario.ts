import * as v from "valibot";
import { refuse } from "../ir/diagnostic.ts";
import { collectiveScenario, studyScenario } from "./collective-scenario.ts";
import { programScenario } from "./program-scenario.ts";
import { machineOf } from "./resolve-setting.ts";
import type { Setting } from "./setting.ts";
import { configurationOf, SIDES, VERSION } from "./sides.ts";
import { parseJson, validate } from "./validate.ts";

const KINDS = [programScenario, collectiveScenario, studyScenario];

export const scenario = v.variant("kind", KINDS, ({ input, received }) =>
  input === "lesson"
    ? "This is a lesson. Open it on the page, and share the step that you want"
    : `${received} is not a kind of scenario that this release has`,
);

/** The whole input of a comparison: what a link, a saved file and a draft hold. */
export type Scenario = v.InferOutput<typeof scenario>;

/** The JSON of a stored value that is in a format of this release or an earlier one. */
export function readVersioned(text: string, source: string): unknown {
  const value = parseJson(text, source);
  if (!v.is(v.object({ version: v.number() }), value)) {
    refuse("syntax", `${source} is not a Haloscope scenario: it has no version number`);
  }
  if (value.version > VERSION) {
    refuse(
      "unsupported",
      `${source} was made by a newer Haloscope (format ${value.version}; this one reads up to ${VERSION}). Update Haloscope to open it`,
    );
  }
  return value;
}

/** A scenario for an unknown machine cannot even be shown, so it is refused before it replaces anything. */
export function checkMachines(checked: Scenario): void {
  for (const side of SIDES) machineOf(configurationOf<Setting>(checked, side));
}

/** Reads a stored scenario. `source` says where it came from, for messages. */
export function parseScenario(text: string, source: string): Scenario {
  const checked = validate(scenario, readVersioned(text, source), "syntax", source);
  checkMachines(checked);
  return checked;
}

export function formatScenario(value: Pick<Scenario, "version">): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
