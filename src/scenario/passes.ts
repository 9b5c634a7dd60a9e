import { PASSES, type PassName } from "../compiler/passes/names.ts";
import { refuse } from "../ir/diagnostic.ts";
import type { Configuration } from "./program-scenario.ts";

export { PASSES };

export const PASS_NAMES: readonly PassName[] = PASSES.map(({ name }) => name);

export function passesOf({ passes }: Pick<Configuration, "passes">): "all" | readonly PassName[] {
  if (passes === "all") return passes;
  const unknown = passes.find((name) => !PASS_NAMES.some((known) => known === name));
  if (unknown !== undefined) {
    refuse(
      "option",
      `This release has no optimization "${unknown}". Use all, none or any of ${PASS_NAMES.join(", ")}.`,
    );
  }
  return PASS_NAMES.filter((name) => passes.includes(name));
}
