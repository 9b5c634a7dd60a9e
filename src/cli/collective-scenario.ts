import { refuse } from "../scenario/failure.ts";
import { isLink, linkTo, openLink } from "../scenario/link.ts";
import { parseScenario, type Scenario } from "../scenario/scenario.ts";
import { isScenarioFile } from "../scenario/source-file.ts";
import { readFile } from "./read-file.ts";
import { printJson } from "./report.ts";
import type { SettingOptions } from "./setting-options.ts";

export interface OutputOptions extends SettingOptions {
  readonly verify?: boolean;
  readonly json?: boolean;
  readonly link?: string;
}

/** An operand is one of a command's names, or a link or file that holds a scenario of its kind. */
export async function readOperand<Name extends string, Kind extends Scenario["kind"]>(
  operand: string,
  names: readonly Name[],
  kind: Kind,
): Promise<{ name?: Name; stored?: Extract<Scenario, { kind: Kind }> }> {
  const name = names.find((known) => known === operand.toLowerCase());
  if (name) return { name };
  if (!isLink(operand) && !isScenarioFile(operand))
    refuse("option", `There is no ${kind} "${operand}". Use ${names.join(", ")}.`);
  const stored = isLink(operand) ? await openLink(operand) : parseScenario(readFile(operand).text, operand);
  if (stored.kind !== kind) refuse("option", `This scenario is of a ${stored.kind}, not of a ${kind}.`);
  return { stored: stored as Extract<Scenario, { kind: Kind }> };
}

export function printLink(scenario: Scenario, base: string, json?: boolean): void {
  if (!URL.canParse(base)) refuse("option", "--link needs a whole address, such as https://example.org/haloscope/");
  const link = linkTo(scenario, base);
  if (json) printJson({ link, scenario });
  else console.log(link);
}
