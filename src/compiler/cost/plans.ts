import { scalarsIn } from "../../ir/expression.ts";
import type { ScalarVariable, Statement } from "../../ir/program.ts";
import type { Combine, Fetch, Spmd } from "../../ir/spmd.ts";
import { allStatements, assignedIn, expressionsOf } from "../../ir/statement.ts";
import { combinePlanner, fetchPlanner, type RoundPlans } from "../../plan/exchanges.ts";
import type { Planner } from "../../plan/planner.ts";
import { tallyPlanner, type Tally } from "../../plan/tally.ts";
import { Teams } from "../../plan/teams.ts";
import { expectedWork } from "./expected-work.ts";
import type { MessageCosts } from "./message-costs.ts";

interface Work {
  /** Undefined if there is none. */
  readonly tally?: Planner<Tally>;
  readonly guessed: boolean;
  readonly assigned: readonly ScalarVariable[];
}

/** One estimate gives up after planning this many exchanges and messages, which takes a second or two. */
const MOST_EFFORT = 1e6;

/** The plans that estimates have made for one layout. Variants of a translation share most of them. */
export class Plans {
  readonly costs: MessageCosts;
  readonly teams: Teams;
  /** Plans asked for, plus their messages. */
  effort = 0;
  private limit = MOST_EFFORT;
  private readonly fetches = new WeakMap<Fetch["parts"], Map<unknown, RoundPlans>>();
  private readonly combines = new WeakMap<Combine["updates"], Map<unknown, RoundPlans>>();
  private readonly work = new WeakMap<Spmd["layouts"], Map<unknown, Work>>();

  constructor(costs: MessageCosts) {
    this.costs = costs;
    this.teams = new Teams(costs.nodeOfRank.length);
  }

  /** Gives the next estimate its full allowance. */
  renew(): this {
    this.limit = this.effort + MOST_EFFORT;
    return this;
  }

  isExhausted(): boolean {
    return this.effort > this.limit;
  }

  ofFetch(fetch: Fetch, spmd: Spmd): RoundPlans {
    return kept(this.fetches, fetch.parts, fetch.collective, () => fetchPlanner(fetch, spmd, this.teams));
  }

  ofCombine(combine: Combine, spmd: Spmd): RoundPlans {
    return kept(this.combines, combine.updates, spmd.router, () => combinePlanner(combine, spmd, this.teams));
  }

  /** Each partition makes its own map of layouts, and a statement keeps its executors for as long as that stays. */
  workOf(statement: Statement, spmd: Spmd): Work {
    return kept(this.work, spmd.layouts, statement, () => {
      const { items, guessed } = expectedWork(statement, spmd);
      const assigned = [...assignedIn([statement])].filter((variable) => variable.kind === "scalar");
      return { tally: items.length > 0 ? tallyPlanner(items, this.teams) : undefined, guessed, assigned };
    });
  }

  /** Whether a loop in the statement has the scalar in a bound. */
  isBound(variable: ScalarVariable, statement: Statement): boolean {
    return allStatements([statement]).some(
      (loop) => loop.kind === "loop" && expressionsOf(loop).flatMap(scalarsIn).includes(variable),
    );
  }
}

function kept<Outer extends object, T>(
  store: WeakMap<Outer, Map<unknown, T>>,
  outer: Outer,
  inner: unknown,
  make: () => T,
): T {
  if (!store.has(outer)) store.set(outer, new Map());
  const map = store.get(outer)!;
  if (!map.has(inner)) map.set(inner, make());
  return map.get(inner)!;
}
