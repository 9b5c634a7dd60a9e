import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import { isHarmlessHome, scalarsOfHome } from "../../ir/layout.ts";
import { isHarmlessLinear, scalarsOfLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { assignedIn, childrenOf, expressionsOf } from "../../ir/statement.ts";
import { workOf } from "../../ir/work.ts";
import type { WorkItem } from "../../plan/tally.ts";
import { guardsOf } from "../analysis/guards.ts";

/** What the model takes for the trips of a loop that only the data can count. */
export const ASSUMED_TRIPS = 20;

interface Surroundings {
  readonly loops: readonly Loop[];
  readonly guards: readonly Linear[];
  readonly weight: number;
}

/** The work in a statement, with a branch that only the run decides taken half the time. `guessed` says if a count was. */
export function expectedWork(root: Statement, spmd: Spmd): { items: WorkItem[]; guessed: boolean } {
  const assigned = assignedIn([root]);
  const items: WorkItem[] = [];
  let guessed = false;
  const visit = (statement: Statement, { loops, guards, weight }: Surroundings): void => {
    const isKnown = (variable: ScalarVariable): boolean =>
      !assigned.has(variable) || loops.some(({ index }) => index === variable);
    const work = workOf(statement, spmd) * weight;
    for (const home of work > 0 ? spmd.executors.get(statement)!.homes : []) {
      const pins = home.filter((pin) => isHarmlessHome([pin]) && scalarsOfHome([pin]).every(isKnown));
      const sharers = home.reduce((count, pin) => (pins.includes(pin) ? count : count * pin.axis.size), 1);
      items.push({ shape: { loops, home: pins, guards, subscripts: [], precision: "sampled" }, work: work / sharers });
    }
    const isCounted =
      statement.kind === "loop" &&
      expressionsOf(statement).every((bound) => isHarmless(bound) && scalarsIn(bound).every(isKnown));
    const known = items.length;
    for (const child of childrenOf(statement)) {
      if (statement.kind === "if") {
        const added = guardsOf(statement, child).filter(
          (guard) => isHarmlessLinear(guard) && scalarsOfLinear(guard).every(isKnown),
        );
        visit(child, { loops, guards: [...guards, ...added], weight: added.length > 0 ? weight : weight / 2 });
      } else if (isCounted) visit(child, { loops: [...loops, statement], guards, weight });
      else visit(child, { loops, guards, weight: statement.kind === "block" ? weight : weight * ASSUMED_TRIPS });
    }
    guessed ||= items.length > known && !isCounted && (statement.kind === "loop" || statement.kind === "repeat");
  };
  visit(root, { loops: [], guards: [], weight: 1 });
  return { items, guessed };
}
