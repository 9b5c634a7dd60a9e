import type { Span } from "../../ir/diagnostic.ts";
import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import { isHarmlessHome, scalarsOfHome } from "../../ir/layout.ts";
import { isHarmlessLinear, scalarsOfLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import { needsOf, type Fetch, type Need } from "../../ir/spmd.ts";
import { allStatements, expressionsOf, targetOf } from "../../ir/statement.ts";
import type { Analyses } from "./analyses.ts";
import { guardsOf } from "./guards.ts";
import type { Outline, Write } from "./outline.ts";

/** Why a message cannot be sent any earlier. */
export interface Obstacle {
  readonly reason: string;
  readonly related: readonly Span[];
  /** The loop from one of whose trips to a later one the data flows. */
  readonly carrier?: Statement;
}

/** Moves a fetch of one need out of as many loops as it can leave without passing a write to the data that it reads. */
export function hoist(fetch: Fetch, analyses: Analyses): { fetch: Fetch; obstacle?: Obstacle } {
  let [need] = needsOf(fetch);
  let [at, hoisted] = [fetch.receive.before, fetch];
  for (const parent of analyses.outline.ancestorsOf(at)) {
    need = seenFrom(parent, at, need, analyses.outline);
    const obstacle = obstacleToLeaving(need, parent, at, analyses);
    if (obstacle) return { fetch: hoisted, obstacle };
    at = parent;
    // Leaving a condition alone would only send what may not be needed.
    if (parent.kind === "loop" || (parent.kind === "repeat" && need.loops.length > 0))
      hoisted = placed(fetch, parent, need);
  }
  return { fetch: hoisted };
}

export function placed(fetch: Fetch, before: Statement, need: Need): Fetch {
  const point = { before, stage: 0 };
  return { ...fetch, send: point, receive: point, parts: [[need]] };
}

/** A need that is met before `child`, as seen from before its parent. */
export function seenFrom(parent: Statement, child: Statement, need: Need, outline: Outline): Need {
  const loops = parent.kind === "loop" ? [parent, ...need.loops] : need.loops;
  const isSteady = (guard: Linear, inner: readonly Loop[]): boolean =>
    isHarmlessLinear(guard) &&
    scalarsOfLinear(guard).every(
      (variable) => inner.some(({ index }) => index === variable) || !outline.assigns(parent, variable),
    );
  const added = parent.kind === "if" ? guardsOf(parent, child).filter((guard) => isSteady(guard, [])) : [];
  return { ...need, loops, guards: [...need.guards.filter((guard) => isSteady(guard, loops)), ...added] };
}

function obstacleToLeaving(need: Need, parent: Statement, child: Statement, analyses: Analyses): Obstacle | undefined {
  const { outline, dependences } = analyses;
  const repeats = parent.kind === "loop" || parent.kind === "repeat";
  const early =
    (repeats && unknownBefore(need, [parent], outline)) || obstacleIn(need, outline.before(child), child, analyses);
  if (early || !repeats) return early;
  const write = dependences.carriedInto(need, parent);
  return write && { ...writtenBy(write, "in an earlier trip", analyses), carrier: parent };
}

/** What keeps a need from being met before `earlier`, which stand just before `holder` in its list. */
export function obstacleIn(
  need: Need,
  earlier: readonly Statement[],
  holder: Statement,
  analyses: Analyses,
): Obstacle | undefined {
  const write = analyses.dependences.flowingInto(need, earlier, holder);
  return unknownBefore(need, earlier, analyses.outline) ?? (write && writtenBy(write, "first", analyses));
}

function writtenBy({ target }: Write, when: string, { printer }: Analyses): Obstacle {
  return {
    reason: `it reads what ${printer.expression(target)} on line ${target.span.line} writes ${when}`,
    related: [target.span],
  };
}

/** An obstacle if the elements needed, or their readers, are not yet known before these statements. */
export function unknownBefore(need: Need, statements: readonly Statement[], outline: Outline): Obstacle | undefined {
  const bounds = need.loops.flatMap(expressionsOf);
  if (!need.element.subscripts.every(isHarmless))
    return { reason: "its subscript is known only at run time", related: [] };
  if (!need.readers.every(isHarmlessHome)) return { reason: "its reader is known only at run time", related: [] };
  if (!bounds.every(isHarmless))
    return { reason: "the loop's bounds are known only at run time", related: [need.loops[0].span] };

  const outside = (variables: ScalarVariable[], depth: number): ScalarVariable[] =>
    variables.filter((variable) => !need.loops.slice(0, depth).some(({ index }) => index === variable));
  const free = [
    ...outside([...scalarsIn(need.element), ...need.readers.flatMap(scalarsOfHome)], need.loops.length),
    ...need.loops.flatMap((loop, depth) => outside(expressionsOf(loop).flatMap(scalarsIn), depth)),
  ];
  const changing = free.find((variable) => statements.some((statement) => outline.assigns(statement, variable)));
  const assignment = changing && allStatements(statements).find((statement) => targetOf(statement) === changing);
  if (assignment)
    return {
      reason: `it depends on ${changing.name}, which line ${assignment.span.line} changes`,
      related: [assignment.span],
    };

  const mark = outline.marks.find((measure) =>
    statements.some((statement) => outline.inside(statement).includes(measure)),
  );
  return mark && { reason: "the measured region starts or ends there", related: [mark.span] };
}
