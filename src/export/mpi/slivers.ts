import { elementsIn, read, sameExpression, scalarsIn } from "../../ir/expression.ts";
import type { Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";

/** So few trips of a recurrence let a processor start on the next column while it waits for this one. */
export const SLIVER_TRIPS = 16;

/** A pipeline's tile, whose strip is worked through in slivers. That is legal because any strip size is. */
export interface Slivers {
  /** The tile's innermost loop, which was cut into strips. */
  readonly stripped: Loop;
  readonly start: ScalarVariable;
}

/** The slivers for a loop that is a tile, if its strips are not skewed and hold a recurrence of their own. */
export function sliversOf(tile: Loop, around: readonly Loop[], { blockLoops }: Spmd): Slivers | undefined {
  const [strips, blocks] = around.slice(-2);
  if (!blocks || !blockLoops.has(blocks) || blockLoops.has(strips) || !strips.index.temporary) return undefined;
  let stripped = tile;
  while (stripped.body.length === 1 && stripped.body[0].kind === "loop") stripped = stripped.body[0];
  const { index, first, step, body } = stripped;
  const isStrip =
    stripped !== tile &&
    strips.index.name === `${index.name}_strip` &&
    strips.step.kind === "constant" &&
    Number(strips.step.value) > SLIVER_TRIPS &&
    sameExpression(first, read(strips.index)) &&
    step.kind === "constant" &&
    step.value === 1;
  const start: ScalarVariable = { ...index, name: `${index.name}_sliver` };
  return isStrip && body.some((statement) => recurs(statement, index)) ? { stripped, start } : undefined;
}

/** Whether an assignment reads its own array at another place along the index, and only along it. */
function recurs(statement: Statement, index: ScalarVariable): boolean {
  if (statement.kind !== "assign" || statement.target.kind !== "element") return false;
  const { array, subscripts } = statement.target;
  return elementsIn(statement.value).some((element) => {
    if (element.array !== array) return false;
    const differing = subscripts.filter((subscript, d) => !sameExpression(subscript, element.subscripts[d]));
    return differing.length === 1 && scalarsIn(differing[0]).includes(index);
  });
}
