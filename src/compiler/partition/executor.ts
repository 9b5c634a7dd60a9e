import { contains, isHarmlessHome, scalarsOfHome } from "../../ir/layout.ts";
import type { ScalarVariable } from "../../ir/program.ts";
import { Purpose, type Executor } from "../../ir/spmd.ts";

/** A statement that more homes than this need is run by every rank. */
const MOST_HOMES = 4;

export const NOBODY: Executor = { homes: [], purpose: Purpose.print };

export const everyone = (purpose: Purpose): Executor => ({ homes: [[]], purpose });

/** The ranks of both. It is `a` itself if `b` adds nothing. */
export function join(a: Executor, b: Executor): Executor {
  let { homes } = a;
  for (const home of b.homes) {
    if (!homes.some((known) => contains(known, home)))
      homes = [...homes.filter((known) => !contains(home, known)), home];
  }
  if (homes === a.homes && b.purpose <= a.purpose) return a;
  return { homes: homes.length > MOST_HOMES ? [[]] : homes, purpose: Math.max(a.purpose, b.purpose) as Purpose };
}

/** Who may turn out to be the executor, as seen from a place where these scalars don't have their final values. */
export function widen(executor: Executor, unknown: (variable: ScalarVariable) => boolean): Executor {
  const homes = executor.homes.map((home) =>
    home.filter((pin) => isHarmlessHome([pin]) && !scalarsOfHome([pin]).some(unknown)),
  );
  const same = homes.every((home, i) => home.length === executor.homes[i].length);
  return same ? executor : join(NOBODY, { homes, purpose: executor.purpose });
}
