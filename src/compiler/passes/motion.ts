import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import { scalarsOfHome } from "../../ir/layout.ts";
import type { Span } from "../../ir/diagnostic.ts";
import type { ScalarVariable, Statement } from "../../ir/program.ts";
import type { Need } from "../../ir/spmd.ts";
import { allStatements, expressionsOf, targetOf } from "../../ir/statement.ts";
import type { Write } from "../analysis/outline.ts";
import { isHarmlessHome } from "../partition/executor.ts";
import type { Context } from "./pass.ts";

/** Why a message cannot be sent any earlier. */
export interface Obstacle {
  readonly reason: string;
  readonly related: readonly Span[];
}

/** What keeps a need from being met before `earlier`, which stand just before `holder` in its list. */
export function obstacleIn(
  need: Need,
  earlier: readonly Statement[],
  holder: Statement,
  context: Context,
): Obstacle | undefined {
  const write = context.dependences.flowingInto(need, earlier, holder);
  return unknownBefore(need, earlier, context) ?? (write && writtenBy(write, "first", context));
}

export function writtenBy({ target }: Write, when: string, { printer }: Context): Obstacle {
  const reason = `it reads what ${printer.expression(target)} on line ${target.span.line} writes ${when}`;
  return { reason, related: [target.span] };
}

/** An obstacle if the elements needed, or their readers, are not yet known before these statements. */
export function unknownBefore(
  need: Need,
  statements: readonly Statement[],
  { outline }: Context,
): Obstacle | undefined {
  const bounds = need.loops.flatMap(expressionsOf);
  if (!need.element.subscripts.every(isHarmless))
    return { reason: "its subscript is known only at run time", related: [] };
  if (!need.readers.every(isHarmlessHome)) return { reason: "its reader is known only at run time", related: [] };
  if (!bounds.every(isHarmless))
    return { reason: "the loop's bounds are known only at run time", related: [need.loops[0].span] };

  const inner = (count: number): ScalarVariable[] => need.loops.slice(0, count).map(({ index }) => index);
  const free = [
    ...[...scalarsIn(need.element), ...need.readers.flatMap(scalarsOfHome)].filter(
      (variable) => !inner(need.loops.length).includes(variable),
    ),
    ...need.loops.flatMap((loop, depth) => {
      const used = expressionsOf(loop).flatMap(scalarsIn);
      return used.filter((variable) => !inner(depth).includes(variable));
    }),
  ];
  const changing = free.find((variable) => statements.some((statement) => outline.assigns(statement, variable)));
  const assignment = changing && allStatements(statements).find((statement) => targetOf(statement) === changing);
  if (assignment)
    return {
      reason: `it depends on ${changing.name}, which line ${assignment.span.line} changes`,
      related: [assignment.span],
    };

  const mark = allStatements(statements).find(({ kind }) => kind === "measure");
  return mark && { reason: "the measured region starts or ends there", related: [mark.span] };
}
