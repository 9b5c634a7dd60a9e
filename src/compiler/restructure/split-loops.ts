import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import { allStatements, assignedIn, escapes, expressionsOf } from "../../ir/statement.ts";
import type { Analyses } from "../analysis/analyses.ts";
import { isLiveAfter, readsOld } from "../analysis/liveness.ts";
import type { Obstacle } from "../analysis/motion.ts";
import { conflictBetween } from "../analysis/reordering.ts";

/** Loop distribution: the loop as a row of loops, cut before and after each inner loop wherever that is legal. */
export function splitLoops(loop: Loop, analyses: Analyses): Loop[] {
  const { body } = loop;
  const runs: Statement[][] = [];
  for (const [at, statement] of body.entries()) {
    const isCut =
      at === 0 || ([body[at - 1], statement].some(({ kind }) => kind === "loop") && !obstacleToCut(loop, at, analyses));
    if (isCut) runs.push([]);
    runs[runs.length - 1].push(statement);
  }
  const pieces = runs.map((run) =>
    run.flatMap((statement): Statement[] =>
      statement.kind === "loop" ? splitLoops(statement, analyses) : [statement],
    ),
  );
  const isSame = pieces.length <= 1 && pieces.flat().every((statement, at) => statement === body[at]);
  return isSame ? [loop] : pieces.map((piece) => ({ ...loop, body: piece }));
}

/** What forbids running the statements before position `at` for all trips, and only then the others. */
export function obstacleToCut(loop: Loop, at: number, analyses: Analyses): Obstacle | undefined {
  const [head, tail] = [loop.body.slice(0, at), loop.body.slice(at)];
  const [early, late] = [assignedIn(head), assignedIn(tail)];
  const isOrdered = escapes(loop) || allStatements(loop.body).some(({ kind }) => kind === "call" || kind === "measure");
  const isSteady = expressionsOf(loop).every(
    (bound) => isHarmless(bound) && scalarsIn(bound).every((variable) => !analyses.outline.assigns(loop, variable)),
  );
  if (isOrdered || !isSteady) return { reason: "it has a jump, a call or bounds that change", related: [loop.span] };
  for (const variable of new Set([...early, ...late])) {
    if (variable.kind === "array") continue;
    const crosses =
      (early.has(variable) && readsOld(tail, variable)) || (late.has(variable) && readsOld(head, variable));
    if (crosses || (early.has(variable) && late.has(variable) && isLiveAfter(loop, variable, analyses.outline))) {
      return { reason: `${variable.name} passes a value between them`, related: [tail[0].span] };
    }
  }
  return conflictBetween(tail, head, loop, analyses);
}
