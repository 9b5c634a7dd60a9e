import type { ScalarVariable } from "../ir/program.ts";
import type { Value } from "../ir/value.ts";
import { parametersOf, type NestShape } from "./levels.ts";
import type { Scalars } from "./nest.ts";

/** In messages or ranks. Past this, only the newest plan is kept beside the earlier ones. */
const MOST_KEPT = 50_000;

/** Makes a plan from the values of some scalars, and makes it again only when they are new. */
export class Planner<Plan> {
  readonly parameters: readonly ScalarVariable[];
  private readonly make: (scalars: Scalars) => Plan;
  private readonly sizeOf: (plan: Plan) => number;
  private readonly kept = new Map<unknown, Plan>();
  private keptSize = 0;
  private newest?: { key: unknown; plan: Plan };

  constructor(nests: readonly NestShape[], make: (scalars: Scalars) => Plan, sizeOf: (plan: Plan) => number) {
    this.parameters = [...new Set(nests.flatMap(parametersOf))];
    this.make = make;
    this.sizeOf = sizeOf;
  }

  planFor(values: readonly Value[]): Plan {
    const key = values.length > 1 ? values.join() : values[0];
    const known = this.newest && this.newest.key === key ? this.newest.plan : this.kept.get(key);
    if (known) return known;
    const scalars = new Map<ScalarVariable, Value>();
    this.parameters.forEach((parameter, i) => scalars.set(parameter, values[i]));
    const plan = this.make(scalars);
    if (this.keptSize < MOST_KEPT) {
      this.keptSize += 1 + this.sizeOf(plan);
      this.kept.set(key, plan);
    }
    this.newest = { key, plan };
    return plan;
  }
}
