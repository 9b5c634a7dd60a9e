import { choose, FULL_EFFORT, PACKET_EFFORT, type Effort } from "../collectives/choose.ts";
import { candidatesNamed, type Plan } from "../collectives/plan.ts";
import type { Problem } from "../collectives/problem.ts";
import { scheduleOf } from "../collectives/stage.ts";
import { createTopology } from "../machine/create-topology.ts";
import { product } from "../machine/topology.ts";
import type { Setting } from "../simulator/setting.ts";
import { simulate } from "../simulator/simulate.ts";
import type { CollectiveConfiguration } from "./collective-scenario.ts";
import { refuse } from "./failure.ts";
import { formatCount } from "./quantities.ts";
import { ranksOf, resolveSetting } from "./resolve-setting.ts";
import { formatShape } from "./typed-values.ts";
import type { Work } from "./work.ts";

/** One collective call on one machine, on which algorithms are tried. It remembers their times. */
export class Bench {
  readonly configuration: CollectiveConfiguration;
  readonly setting: Setting;
  readonly problem: Problem;
  private readonly times = new Map<string, number>();

  constructor(configuration: CollectiveConfiguration) {
    const { operation, root, distance } = configuration;
    const ranks = ranksOf(configuration, configuration);
    const grid = configuration.grid ?? [ranks];
    if (product(grid) !== ranks)
      refuse("option", `A ${formatShape(grid)} grid has ${product(grid)} ranks, not ${ranks}.`);
    if (root >= ranks) refuse("option", `The root must be a rank from 0 to ${ranks - 1}, not ${root}.`);
    const setting = resolveSetting(configuration, grid);
    const { machine, nodeOfRank } = setting;
    const topology = createTopology(setting.topology);
    const bytes = operation === "barrier" ? 0 : configuration.bytes;
    this.configuration = configuration;
    this.setting = { ...setting, topology };
    this.problem = {
      ranks,
      bytes,
      root,
      grid,
      distance,
      machine,
      topology,
      nodeOfRank,
      inPackets: setting.network === "packets",
    };
  }

  /** Once past the deadline it may stop, and then gives Infinity. */
  *time(plan: Plan, deadline = Infinity): Work<number> {
    const known = this.times.get(plan.name);
    if (known !== undefined) return known;
    yield { text: `Simulating: ${plan.name}` };
    const slices = simulate(scheduleOf(this.problem.ranks, [plan]), { ...this.setting, traceLimit: 0 });
    let next = slices.next();
    for (; !next.done; next = slices.next()) {
      if (next.value.time > deadline) return Infinity;
      yield { text: `Simulating: ${plan.name}, ${formatCount(next.value.messages)} messages` };
    }
    this.times.set(plan.name, next.value.time);
    return next.value.time;
  }

  /** The fastest plan that a name allows, if any is within the effort. */
  best(algorithm: string, effort: Effort): Work<Plan | undefined> {
    const {
      configuration: { operation },
      problem,
    } = this;
    return choose(
      operation,
      problem,
      candidatesNamed(operation, algorithm, problem),
      (plan, deadline) => this.time(plan, deadline),
      effort,
    );
  }

  /** The plan that the configuration asks for. */
  *plan(): Work<Plan> {
    const { algorithm } = this.configuration;
    const effort = this.problem.inPackets ? PACKET_EFFORT : FULL_EFFORT;
    const limit = `the limit of ${formatCount(effort.most)} steps`;
    return (
      (yield* this.best(algorithm, effort)) ??
      refuse(
        "limit",
        `On ${formatCount(this.problem.ranks)} ranks ${algorithm} passes ${limit}. Use fewer ranks, or an algorithm with fewer rounds.`,
      )
    );
  }
}
