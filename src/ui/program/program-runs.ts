import type { Diagnostic, SourceFile } from "../../ir/diagnostic.ts";
import type { Size } from "../../scenario/work.ts";
import { createRuns, refusalIn } from "../runs/create-runs.ts";
import { useEditing } from "./editing.ts";

export const { useRuns, useScenario, stop } = createRuns("runScenario", "verifyScenario");

export type ProgramRuns = ReturnType<typeof useRuns.getState>;
export type ProgramRun = ProgramRuns["after"];

export function problemsOf({ timing, check }: ProgramRun): readonly Diagnostic[] {
  const refusal = refusalIn(timing) ?? refusalIn(check);
  if (refusal) return refusal;
  const failure = check?.kind === "done" ? check.result.failure : undefined;
  if (!failure) return [];
  return [
    { severity: "error", code: "runtime", message: `Verification failed: ${failure.message}`, span: failure.span },
  ];
}

/** What is wrong with either side. Most faults are on both, and are told once. */
export function problemsOfBoth({ before, after }: ProgramRuns): Diagnostic[] {
  const all = [...problemsOf(after), ...problemsOf(before)];
  return [...new Map(all.map((problem) => [JSON.stringify(problem), problem])).values()];
}

/** The sizes of the last text that could be read, unless that was another program. */
export function useSizes(files: readonly SourceFile[]): Size[] {
  const side = useEditing() ?? "after";
  const sizes = useRuns((runs) => runs[side].sizes) ?? [];
  return sizes.filter(({ span }) => files.some(({ name }) => name === span.file));
}
