import { gapTo, ownersOf, scalarsOfHome, type Home } from "../../ir/layout.ts";
import type { Loop, ScalarVariable } from "../../ir/program.ts";
import { needsOf, scalarsOf, type Spmd } from "../../ir/spmd.ts";
import { allStatements, assignedIn } from "../../ir/statement.ts";
import { scalarsIn } from "../../ir/expression.ts";
import type { Analyses } from "./analyses.ts";
import { readsOld } from "./liveness.ts";
import { hoist } from "./motion.ts";
import { isWrite, type Outline, type Write } from "./outline.ts";

/** A loop over a distributed dimension whose trips need the results of the trips just before, on the next rank too. */
export interface Recurrence {
  readonly loop: Loop;
  /** A write that the loop spreads over the ranks, and its home. */
  readonly write: Write;
  readonly home: Home;
  /** Those that carry it, if arrays don't. */
  readonly scalars: readonly ScalarVariable[];
  /** The outermost loop around it, or itself, that runs over another dimension of the write. */
  readonly root: Loop;
}

export function findRecurrences(spmd: Spmd, analyses: Analyses): Recurrence[] {
  const { outline } = analyses;
  const carriers = new Set<unknown>();
  for (const fetch of spmd.fetches.filter(({ measured }) => measured)) {
    const [{ element, readers }] = needsOf(fetch);
    const owners = ownersOf(element, spmd.layouts.get(element.array)!);
    const shifts = readers.flat().filter((pin) => gapTo(pin, owners));
    const carrier = shifts.length > 0 && hoist(fetch, analyses).obstacle?.carrier;
    if (carrier && carrier.kind === "loop" && scalarsOfHome(shifts).includes(carrier.index)) carriers.add(carrier);
  }
  const reduced = spmd.combines.flatMap(scalarsOf);
  return outline.statements.flatMap((loop): Recurrence[] => {
    if (loop.kind !== "loop") return [];
    const homeOf = (write: Write): Home => ownersOf(write.target, spmd.layouts.get(write.target.array)!);
    const write = allStatements(loop.body)
      .filter(isWrite)
      .findLast((other) => scalarsOfHome(homeOf(other)).includes(loop.index));
    if (!write) return [];
    const scalars = [...assignedIn(loop.body)]
      .filter((variable) => variable.kind === "scalar")
      .filter((variable) => !reduced.includes(variable) && readsOld(loop.body, variable));
    return carriers.has(loop) || scalars.length > 0
      ? [{ loop, write, home: homeOf(write), scalars, root: rootOf(loop, write, outline) }]
      : [];
  });
}

function rootOf(loop: Loop, write: Write, outline: Outline): Loop {
  const parent = outline.parentOf(loop);
  const spansWrite =
    parent?.kind === "loop" &&
    write.target.subscripts.some(
      (subscript) => subscript.kind !== "element" && scalarsIn(subscript).includes(parent.index),
    );
  return spansWrite ? rootOf(parent, write, outline) : loop;
}
