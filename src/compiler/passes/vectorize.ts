import { isHarmless } from "../../ir/expression.ts";
import { scalarsOfLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import { needsOf, type Fetch, type Need } from "../../ir/spmd.ts";
import { guardsOf } from "../analysis/guards.ts";
import { obstacleIn, unknownBefore, writtenBy, type Obstacle } from "./motion.ts";
import type { Context, Pass } from "./pass.ts";

/** Hoists each fetch out of as many loops as it can leave without passing a write to the data that it reads. */
export const vectorize: Pass = (spmd, context) => ({
  ...spmd,
  fetches: spmd.fetches.map((fetch) => hoist(fetch, context)),
});

function hoist(fetch: Fetch, context: Context): Fetch {
  let [need] = needsOf(fetch);
  let [at, hoisted] = [fetch.receive.before, fetch];
  let obstacle: Obstacle | undefined;
  for (const parent of context.outline.ancestorsOf(at)) {
    need = widened(need, parent, at, context);
    obstacle = obstacleToLeaving(need, parent, at, context);
    if (obstacle) break;
    at = parent;
    // Leaving a condition alone would only send what may not be needed.
    if (parent.kind === "loop" || (parent.kind === "repeat" && need.loops.length > 0)) {
      const point = { before: parent, stage: 0 };
      hoisted = { ...fetch, send: point, receive: point, parts: [[need]] };
    }
  }
  if (fetch.measured) explain(hoisted, obstacle, context);
  return hoisted;
}

/** The need as seen from before `parent`. */
function widened(need: Need, parent: Statement, child: Statement, { outline }: Context): Need {
  const loops = parent.kind === "loop" ? [parent, ...need.loops] : need.loops;
  const steady = (guard: Linear, inner: readonly Loop[]): boolean =>
    guard.terms.every(({ atom }) => isHarmless(atom)) &&
    scalarsOfLinear(guard).every(
      (variable) => inner.some(({ index }) => index === variable) || !outline.assigns(parent, variable),
    );
  const added = parent.kind === "if" ? guardsOf(parent, child).filter((guard) => steady(guard, [])) : [];
  const guards = [...need.guards.filter((guard) => steady(guard, loops)), ...added];
  return { ...need, loops, guards };
}

function obstacleToLeaving(need: Need, parent: Statement, child: Statement, context: Context): Obstacle | undefined {
  const { outline, dependences } = context;
  const repeats = parent.kind === "loop" || parent.kind === "repeat";
  const early =
    (repeats && unknownBefore(need, [parent], context)) || obstacleIn(need, outline.before(child), child, context);
  if (early || !repeats) return early;
  const write = dependences.carriedInto(need, parent);
  return write && writtenBy(write, "in an earlier trip", context);
}

function explain(fetch: Fetch, obstacle: Obstacle | undefined, { outline, printer, remark }: Context): void {
  const [{ element, loops }] = needsOf(fetch);
  const around = outline.ancestorsOf(fetch.receive.before).find(({ kind }) => kind === "loop" || kind === "repeat");
  const name = printer.expression(element);
  const inside = around?.kind === "loop" ? `the ${around.index.name} loop` : `the loop on line ${around?.span.line}`;
  const stays = around && obstacle ? `stays inside ${inside}: ${obstacle.reason}.` : undefined;
  const related = stays ? obstacle?.related : undefined;
  if (loops.length > 0) {
    const left = `${new Intl.ListFormat("en").format(loops.map(({ index }) => index.name))} loop${loops.length > 1 ? "s" : ""}`;
    const message = `${name} is sent as whole sections, before the ${left}.${stays ? ` It ${stays}` : ""}`;
    remark({ applied: true, span: element.span, message, related });
  } else if (stays) {
    remark({ applied: false, span: element.span, message: `${name} ${stays}`, related });
  }
}
