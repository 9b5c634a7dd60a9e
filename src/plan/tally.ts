import type { NestShape } from "./levels.ts";
import { Nest } from "./nest.ts";
import { Planner } from "./planner.ts";
import type { Teams } from "./teams.ts";

/** A statement in its loops, and the operations that it costs each time. */
export interface WorkItem {
  readonly shape: NestShape;
  readonly work: number;
}

export interface Tally {
  readonly byTeam: ReadonlyMap<number, number>;
  readonly serial: number;
}

/** Counts work from the bounds of its loops. */
export function tallyPlanner(items: readonly WorkItem[], teams: Teams): Planner<Tally> {
  const counters = items.map(({ shape, work }) => ({
    work,
    trips: new Nest(shape),
    family: teams.familyOf(shape.home.map(({ axis }) => axis)),
  }));
  return new Planner<Tally>(
    items.map(({ shape }) => shape),
    (scalars) => {
      const byTeam = new Map<number, number>();
      let serial = 0;
      for (const { work, trips, family } of counters) {
        trips.forEachBox(scalars, (rank, count) => {
          byTeam.set(family + rank, (byTeam.get(family + rank) ?? 0) + work * count);
          serial += work * count;
        });
      }
      return { byTeam, serial };
    },
    ({ byTeam }) => byTeam.size,
  );
}
