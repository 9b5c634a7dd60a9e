import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { assignedIn, childrenOf, escapes, expressionsOf } from "../../ir/statement.ts";
import { workOf } from "../../ir/work.ts";
import { Nest, parametersOf, type NestShape } from "../plan/nest.ts";
import { Planner } from "../plan/planner.ts";
import type { Teams } from "../plan/teams.ts";

export interface Tally {
  readonly byTeam: ReadonlyMap<number, number>;
  readonly serial: number;
}

/** Counts the work of a loop nest from its bounds. Undefined where the trips can't be known without making them. */
export function tallyPlanner(
  nest: Loop,
  charged: ReadonlySet<Statement>,
  spmd: Spmd,
  teams: Teams,
): Planner<Tally> | undefined {
  const items: { shape: NestShape; work: number }[] = [];
  /** `loops` is undefined under anything but counted loops. */
  const collect = (statement: Statement, loops: readonly Loop[] | undefined): boolean => {
    if (charged.has(statement)) {
      const [home, another] = spmd.executors.get(statement)!.homes;
      if (!loops || another || !home.every(({ position }) => position.terms.every(({ atom }) => isHarmless(atom))))
        return false;
      items.push({ shape: { loops, home, guards: [], subscripts: [], exact: true }, work: workOf(statement, spmd) });
    }
    const inner =
      loops && statement.kind === "loop" && hasPlainBounds(statement, loops) ? [...loops, statement] : undefined;
    return statement.kind !== "measure" && childrenOf(statement).every((child) => collect(child, inner));
  };
  const assigned = assignedIn([nest]);
  const hasPlainBounds = (loop: Loop, outer: readonly Loop[]): boolean =>
    loop.step.kind === "constant" &&
    expressionsOf(loop).every(
      (bound) =>
        isHarmless(bound) &&
        scalarsIn(bound).every((variable) => !assigned.has(variable) || outer.some(({ index }) => index === variable)),
    );
  if (escapes(nest) || !collect(nest, [])) return undefined;
  const shapes = items.map(({ shape }) => shape);
  if (shapes.flatMap(parametersOf).some((variable) => assigned.has(variable))) return undefined;

  const counters = items.map(({ shape, work }) => ({
    work,
    trips: new Nest(shape),
    family: teams.familyOf(shape.home.map(({ axis }) => axis)),
  }));
  return new Planner(shapes, (scalars) => {
    const byTeam = new Map<number, number>();
    let serial = 0;
    for (const { work, trips, family } of counters) {
      trips.forEachBox(scalars, (rank, count) => {
        byTeam.set(family + rank, (byTeam.get(family + rank) ?? 0) + work * count);
        serial += work * count;
      });
    }
    return { byTeam, serial };
  });
}
