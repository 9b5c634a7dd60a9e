import { scalarsIn } from "../../ir/expression.ts";
import type { Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import { childrenOf, escapes, expressionsOf, targetOf } from "../../ir/statement.ts";
import { tripsOf } from "./guards.ts";
import type { Outline } from "./outline.ts";

/** What statements do first with the value that a scalar has when they begin: "read" is caution, "replaced" a proof. */
function fateIn(body: readonly Statement[], variable: ScalarVariable): "read" | "replaced" | "kept" {
  let mayHaveLeft = false;
  for (const statement of body) {
    if (expressionsOf(statement).some((expression) => scalarsIn(expression).includes(variable))) return "read";
    const branches = statement.kind === "if" ? [statement.body, statement.otherwise] : [childrenOf(statement)];
    const fates = targetOf(statement) === variable ? ["replaced"] : branches.map((branch) => fateIn(branch, variable));
    if (fates.includes("read")) return "read";
    const isSure = targetOf(statement) === variable || statement.kind !== "loop" || alwaysRuns(statement);
    if (isSure && fates.every((fate) => fate === "replaced")) return mayHaveLeft ? "kept" : "replaced";
    mayHaveLeft ||= escapes(statement);
  }
  return "kept";
}

export const alwaysRuns = (loop: Loop): boolean =>
  expressionsOf(loop).every(({ kind }) => kind === "constant") && tripsOf(loop) > 0;

/** Whether the statements may read the value that the scalar had before them. */
export const readsOld = (body: readonly Statement[], variable: ScalarVariable): boolean =>
  fateIn(body, variable) === "read";

/** Whether the value that the scalar has after the statement may be read. */
export function isLiveAfter(statement: Statement, variable: ScalarVariable, outline: Outline): boolean {
  const fate = fateIn(outline.after(statement), variable);
  const parent = outline.parentOf(statement);
  if (fate !== "kept" || !parent) return fate === "read";
  const repeats = parent.kind === "loop" || parent.kind === "repeat";
  if (repeats && readsOld(parent.body, variable)) return true;
  // An exit skips what follows, up to the end of any block around.
  const ends = [
    parent,
    ...outline.ancestorsOf(parent).filter((ancestor) => ancestor.kind === "block" && escapes(parent)),
  ];
  return ends.some((end) => isLiveAfter(end, variable, outline));
}
