import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { diagnosticsOf, refuse } from "../scenario/failure.ts";
import { scenarioOf, type ProgramScenario } from "../scenario/program-scenario.ts";
import { configurationOf, withChange } from "../scenario/sides.ts";
import { parseFiles } from "../scenario/translate.ts";
import type { Paths } from "./exit.ts";
import { configurationFrom, type ProgramOptions } from "./program-options.ts";
import { readFile } from "./read-file.ts";
import { isStored, readStored } from "./stored-scenario.ts";

/** The scenario that a command's operands and options describe. */
export async function readScenario(
  operands: readonly string[],
  options: ProgramOptions,
): Promise<{ scenario: ProgramScenario; paths?: Paths }> {
  const stored = operands.find(isStored);
  if (!stored) return readProgram(operands, options);
  if (operands.length > 1) refuse("option", "A link or saved scenario holds its own files, so give it alone.");
  const scenario = await readStored(stored, "program");
  return { scenario: withChange(scenario, configurationFrom(options, configurationOf(scenario, "after"))) };
}

/** Takes in the files that the program includes, as a compiler would. Nothing that came from a link gets here. */
function readProgram(operands: readonly string[], options: ProgramOptions) {
  const paths = new Map<string, string>();
  for (const path of operands) {
    const twin = paths.get(basename(path));
    if (twin && resolve(twin) !== resolve(path))
      refuse("option", `${twin} and ${path} have the same name. Rename one.`);
    paths.set(basename(path), path);
  }
  const changes = configurationFrom(options);
  const files = [...paths.values()].map(readFile);
  for (;;) {
    const scenario = scenarioOf({ ...changes, files });
    const path = findIncluded(scenario, [
      ...[...paths.values()].map((known) => dirname(known)),
      ...(options.include ?? []),
    ]);
    if (!path || paths.has(basename(path))) return { scenario, paths };
    paths.set(basename(path), path);
    files.push(readFile(path));
  }
}

function findIncluded({ shared }: ProgramScenario, folders: readonly string[]): string | undefined {
  try {
    parseFiles(shared);
    return undefined;
  } catch (error) {
    // Any other fault is reported when the program is compiled.
    const name = diagnosticsOf(error).find(({ missingFile }) => missingFile)?.missingFile;
    return name && folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  }
}
