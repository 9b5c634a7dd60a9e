import type { ScalarVariable } from "../../ir/program.ts";
import type { Value } from "../../ir/value.ts";
import { parametersOf, type NestShape, type Scalars } from "./nest.ts";

/** Enough for time planes that take turns. */
const KEPT_PLANS = 4;

/** Makes a plan from the values of some scalars, and makes it again only when they are new. */
export class Planner<Plan> {
  readonly parameters: readonly ScalarVariable[];
  private readonly make: (scalars: Scalars) => Plan;
  private readonly recent: { values: readonly Value[]; plan: Plan }[] = [];

  constructor(nests: readonly NestShape[], make: (scalars: Scalars) => Plan) {
    this.parameters = [...new Set(nests.flatMap(parametersOf))];
    this.make = make;
  }

  planFor(values: readonly Value[]): Plan {
    const known = this.recent.find((entry) => entry.values.every((value, i) => value === values[i]));
    if (known) return known.plan;
    const plan = this.make(new Map(this.parameters.map((parameter, i) => [parameter, values[i]])));
    if (this.recent.unshift({ values, plan }) > KEPT_PLANS) this.recent.pop();
    return plan;
  }
}
