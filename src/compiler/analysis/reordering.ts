import { isHarmless, read, scalarsIn } from "../../ir/expression.ts";
import { linearize, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import { scalarsOf, type Combine, type Spmd } from "../../ir/spmd.ts";
import { allStatements, assignedIn, escapes, expressionsOf } from "../../ir/statement.ts";
import type { Analyses } from "./analyses.ts";
import { accessesIn, type Access } from "./dependence.ts";
import { constantStep } from "./guards.ts";
import { isLiveAfter, readsOld } from "./liveness.ts";
import type { Obstacle } from "./motion.ts";

/** The index, with its sign turned so that it rises from trip to trip. */
export const progressOf = (loop: Loop): Linear =>
  scaleLinear(linearize(read(loop.index)), Math.sign(constantStep(loop) ?? 1));

/** A reduction that ties the nest's trips to their order. A plain scalar one over the whole nest does not. */
export function reductionIn(root: Loop, { combines }: Spmd): Combine | undefined {
  const inside = allStatements(root.body);
  const isPlain = (combine: Combine): boolean =>
    combine.kind === "scalar" && combine.companions.length === 0 && !combine.scan;
  return combines.find(
    (combine) =>
      inside.includes(combine.loop) || (!isPlain(combine) && combine.updates.some((update) => inside.includes(update))),
  );
}

/** What, apart from arrays, ties the trips of a perfect nest to their order. */
export function tiesOfNest(nest: readonly Loop[], spmd: Spmd, { outline }: Analyses): Obstacle | undefined {
  const [root, { body }] = [nest[0], nest[nest.length - 1]];
  const inside = allStatements(body);
  const ordered = escapes(root)
    ? root
    : inside.find(
        (statement) =>
          statement.kind === "measure" || (statement.kind === "call" && statement.routine.writes.length > 0),
      );
  if (ordered) return { reason: "it has a jump, input or output, whose order matters", related: [ordered.span] };
  const special = reductionIn(root, spmd);
  if (special)
    return { reason: `it holds the reduction of ${special.variable.name}`, related: [special.updates[0].span] };
  const assigned = assignedIn(body);
  const unsteady = nest.find((loop) =>
    expressionsOf(loop).some(
      (bound) =>
        !isHarmless(bound) || scalarsIn(bound).some((variable) => assigned.has(variable) || variable === loop.index),
    ),
  );
  if (unsteady) return { reason: "its bounds are known only at run time", related: [unsteady.span] };
  const reduced = spmd.combines
    .filter(({ updates }) => updates.some((update) => inside.includes(update)))
    .flatMap(scalarsOf);
  for (const variable of assignedIn([root])) {
    if (variable.kind === "array" || reduced.includes(variable)) continue;
    const isCarried = assigned.has(variable) && readsOld(body, variable);
    if (isCarried || isLiveAfter(root, variable, outline)) {
      return {
        reason: `${variable.name} ${isCarried ? "carries a value from trip to trip" : "is read after it"}`,
        related: [],
      };
    }
  }
  return undefined;
}

/**
 * A dependence, carried by a loop of the perfect nest, along which `form` falls. Trips can be taken in the order of
 * the form only if there is none. Without a form, any dependence that the nest carries.
 */
export function dependenceAgainst(
  form: Linear | undefined,
  nest: readonly Loop[],
  analyses: Analyses,
): Obstacle | undefined {
  const { body } = nest[nest.length - 1];
  for (const carrier of nest) {
    const conflict = conflictBetween(body, body, carrier, analyses, form);
    if (conflict) return conflict;
  }
  return undefined;
}

/** An access in `early`, and one to the same element in `late` in a later trip of the carrier, of which one is a write. */
export function conflictBetween(
  early: readonly Statement[],
  late: readonly Statement[],
  carrier: Loop,
  { dependences, printer }: Analyses,
  falling?: Linear,
): Obstacle | undefined {
  const seconds = accessesIn(late);
  const name = ({ element }: Access): string => `${printer.expression(element)} on line ${element.span.line}`;
  for (const first of accessesIn(early)) {
    const second = seconds.find(
      (other) =>
        other.element.array === first.element.array &&
        (first.writes || other.writes) &&
        dependences.mayMeet(first, other, [carrier], carrier, falling),
    );
    if (!second) continue;
    const reason = `${name(second)} ${second.writes ? "overwrites" : "reads"} what ${name(first)} ${first.writes ? "writes" : "reads"} in an earlier trip of the ${carrier.index.name} loop`;
    return { reason, related: [first.element.span, second.element.span] };
  }
  return undefined;
}
