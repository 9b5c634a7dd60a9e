import { refuse } from "../scenario/failure.ts";
import { isLink, linkTo, openLink } from "../scenario/link.ts";
import { parseScenario, type Scenario } from "../scenario/scenario.ts";
import { isScenarioFile } from "../scenario/source-file.ts";
import { readFile } from "./read-file.ts";
import { printJson } from "./report.ts";

/** An address with no data counts too, as a link that was cut off. */
const isAddress = (operand: string): boolean => isLink(operand) || /^https?:\/\//i.test(operand);

export function isStored(operand: string): boolean {
  return isAddress(operand) || isScenarioFile(operand);
}

/** The scenario in a link or a saved file. */
export async function readStored<Kind extends Scenario["kind"]>(
  operand: string,
  kind: Kind,
): Promise<Extract<Scenario, { kind: Kind }>> {
  const stored = isAddress(operand) ? await openLink(operand) : parseScenario(readFile(operand).text, operand);
  if (stored.kind !== kind) {
    refuse(
      "option",
      `This scenario is of a ${stored.kind}. Give it to haloscope ${stored.kind === "program" ? "compare" : stored.kind}.`,
    );
  }
  return stored as Extract<Scenario, { kind: Kind }>;
}

export function printLink(scenario: Scenario, base: string, json?: boolean): void {
  if (!URL.canParse(base)) refuse("option", `"${base}" is not a whole address, such as https://example.org/haloscope/`);
  const link = linkTo(scenario, base);
  if (json) printJson({ link, scenario });
  else console.log(link);
}
