import type { CompileOptions } from "../compiler/compile.ts";
import { PASSES, type PassName } from "../compiler/passes/names.ts";
import { refuse } from "../ir/diagnostic.ts";
import type { Configuration } from "./program-scenario.ts";

export { PASSES };

export const PASS_NAMES: readonly PassName[] = PASSES.map(({ name }) => name);

export function passesOf({
  passes,
  without,
}: Pick<Configuration, "passes" | "without">): Pick<CompileOptions, "passes" | "without"> {
  return { passes: passes === "all" ? passes : known(passes), without: known(without) };
}

function known(names: readonly string[]): PassName[] {
  const unknown = names.find((name) => !PASS_NAMES.some((pass) => pass === name));
  if (unknown !== undefined) {
    refuse(
      "option",
      `This release has no optimization "${unknown}". Use all, none or any of ${PASS_NAMES.join(", ")}.`,
    );
  }
  return PASS_NAMES.filter((name) => names.includes(name));
}

/** The passes that are switched on. Under "all" they may still decline. */
export function passesOn({ passes, without }: Pick<Configuration, "passes" | "without">): PassName[] {
  return PASS_NAMES.filter((name) => (passes === "all" || passes.includes(name)) && !without.includes(name));
}

/** Switches on just these: forced wherever they are legal, or else only where they pay. */
export function withPasses(on: readonly string[], forced = false): Pick<Configuration, "passes" | "without"> {
  return forced
    ? { passes: [...on], without: [] }
    : { passes: "all", without: PASS_NAMES.filter((name) => !on.includes(name)) };
}
