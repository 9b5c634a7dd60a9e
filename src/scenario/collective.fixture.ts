import { Bench } from "./collective-bench.ts";
import { collectiveScenarioOf } from "./collective-scenario.ts";
import { complete } from "./work.ts";
import type { Plan } from "../collectives/plan.ts";
import { verify } from "../collectives/verify.ts";

type Given = Parameters<typeof collectiveScenarioOf>[0];

/** On the textbook machine without contention, unless told otherwise. */
export function benchOf(given: Given): Bench {
  return new Bench(collectiveScenarioOf({ machine: "textbook", network: "ideal", ...given }).shared);
}

export const planFor = (given: Given): Plan => complete(benchOf(given).plan());

export function timeFor(given: Given): number {
  const bench = benchOf(given);
  return complete(bench.time(complete(bench.plan())));
}

export function faultOf(plan: Plan): string | undefined {
  const rounds = verify(plan, 1);
  for (let next = rounds.next(); ; next = rounds.next()) if (next.done) return next.value;
}
