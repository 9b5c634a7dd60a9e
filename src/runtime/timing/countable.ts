import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import { isHarmlessHome } from "../../ir/layout.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { assignedIn, childrenOf, escapes, expressionsOf } from "../../ir/statement.ts";
import { workOf } from "../../ir/work.ts";
import { parametersOf } from "../../plan/levels.ts";
import type { WorkItem } from "../../plan/tally.ts";

/** The work in a loop nest, if its bounds decide it. Undefined where the trips can't be known without making them. */
export function countableWork(nest: Loop, charged: ReadonlySet<Statement>, spmd: Spmd): WorkItem[] | undefined {
  const items: WorkItem[] = [];
  const assigned = assignedIn([nest]);
  const hasPlainBounds = (loop: Loop, outer: readonly Loop[]): boolean =>
    loop.step.kind === "constant" &&
    expressionsOf(loop).every(
      (bound) =>
        isHarmless(bound) &&
        scalarsIn(bound).every((variable) => !assigned.has(variable) || outer.some(({ index }) => index === variable)),
    );
  /** `loops` is undefined under anything but counted loops. */
  const collect = (statement: Statement, loops: readonly Loop[] | undefined): boolean => {
    if (charged.has(statement)) {
      const [home, another] = spmd.executors.get(statement)!.homes;
      if (!loops || another || !isHarmlessHome(home)) return false;
      items.push({
        shape: { loops, home, guards: [], subscripts: [], precision: "exact" },
        work: workOf(statement, spmd),
      });
    }
    const inner =
      loops && statement.kind === "loop" && hasPlainBounds(statement, loops) ? [...loops, statement] : undefined;
    return statement.kind !== "measure" && childrenOf(statement).every((child) => collect(child, inner));
  };
  if (escapes(nest) || !collect(nest, [])) return undefined;
  return items.some(({ shape }) => parametersOf(shape).some((variable) => assigned.has(variable))) ? undefined : items;
}
