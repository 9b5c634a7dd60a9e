import { refuse } from "../scenario/failure.ts";
import type { Scenario } from "../scenario/scenario.ts";
import type { SettingOptions } from "./setting-options.ts";
import { isStored, readStored } from "./stored-scenario.ts";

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
  if (isStored(operand)) return { stored: await readStored(operand, kind) };
  const name = names.find((known) => known === operand.toLowerCase());
  return name ? { name } : refuse("option", `There is no ${kind} "${operand}". Use ${names.join(", ")}.`);
}
