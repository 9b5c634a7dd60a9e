import { countTrips } from "../../ir/integers.ts";
import { evaluate, isHarmless, scalarsIn } from "../../ir/expression.ts";
import type { Expression, Loop, ScalarVariable, Statement } from "../../ir/program.ts";
import {
  isPlannable,
  needsOf,
  stagesByStatement,
  type Combine,
  type Fetch,
  type Spmd,
  type Stages,
} from "../../ir/spmd.ts";
import { allStatements, childrenOf, expressionsOf, targetOf } from "../../ir/statement.ts";
import { BYTES, isFloat, type Value } from "../../ir/value.ts";
import { stepsInBlock } from "../../plan/deal.ts";
import { countMessages, type Round } from "../../plan/message.ts";
import type { Planner } from "../../plan/planner.ts";
import { Clocks } from "./clocks.ts";
import { ASSUMED_TRIPS } from "./expected-work.ts";
import type { Plans } from "./plans.ts";
import { blockWindows, spreadWindows, steadyWindows, variationOf, type Variation, type Window } from "./sampling.ts";

/** In seconds. */
export interface Estimate {
  readonly time: number;
  /** The part of it that the busiest rank computes. The rest is communication, and waiting for it. */
  readonly computation: number;
  readonly messages: number;
  /** Whether it rests on a guess at how often a loop runs. */
  readonly guessed: boolean;
}

/**
 * The time of the measured region by the machine's parameters, without running or simulating it. Work is counted from
 * loop bounds and messages from sections. A loop with messages in it is followed for a few trips, which stand for the
 * rest. The time is Infinity once it is known to pass `deadline`.
 */
export function estimate(spmd: Spmd, plans: Plans, deadline = Infinity): Estimate {
  return new Estimator(spmd, plans, deadline).run();
}

class Estimator {
  private readonly spmd: Spmd;
  private readonly plans: Plans;
  private readonly deadline: number;
  private readonly clocks: Clocks;
  private readonly stages: ReadonlyMap<Statement, Stages>;
  /** The statements that have to be gone through, because of the messages or marks inside them. */
  private readonly entered = new Set<Statement>();
  private readonly variations = new Map<Loop, Variation>();
  private readonly known = new Map<ScalarVariable, Value>();
  private readonly inFlight = new Map<Fetch, { rounds: readonly Round[]; arrivals: number[] }>();
  private measuring: boolean;
  private guessed = false;
  private late = false;
  /** Of the loops that are being sampled unevenly. */
  private depth = 0;
  private innermostIndex = 1;

  constructor(spmd: Spmd, plans: Plans, deadline: number) {
    [this.spmd, this.plans, this.deadline] = [spmd, plans, deadline];
    this.clocks = new Clocks(plans.costs);
    this.stages = stagesByStatement(spmd.fetches.filter(({ measured }) => measured));
    this.measuring = !allStatements(spmd.program.body).some(({ kind }) => kind === "measure");
    const loops = new Set<Statement>(spmd.combines.map(({ loop }) => loop));
    const mark = (statement: Statement): boolean => {
      if (childrenOf(statement).filter(mark).length > 0) this.entered.add(statement);
      return (
        this.entered.has(statement) ||
        this.stages.has(statement) ||
        loops.has(statement) ||
        statement.kind === "measure"
      );
    };
    spmd.program.body.forEach(mark);
  }

  run(): Estimate {
    this.body(this.spmd.program.body);
    return {
      time: this.late ? Infinity : this.clocks.time,
      computation: this.clocks.computeTime,
      messages: this.clocks.messages,
      guessed: this.guessed,
    };
  }

  private body(body: readonly Statement[]): void {
    for (const statement of body) {
      if (this.late) return;
      if (this.measuring) this.stages.get(statement)?.forEach(({ sends, receives }) => this.exchange(sends, receives));
      if (statement.kind === "measure") this.measuring = statement.on;
      else if (
        this.entered.has(statement) &&
        (this.measuring || allStatements([statement]).some(({ kind }) => kind === "measure"))
      )
        this.enter(statement);
      else this.count(statement);
      for (const combine of this.spmd.combines) if (combine.loop === statement && this.measuring) this.combine(combine);
    }
  }

  private planned<Plan>(planner: Pick<Planner<Plan>, "parameters" | "planFor">): Plan {
    this.plans.effort++;
    // A scalar that only the run knows, such as a pivot's row, is taken to be where the loop is.
    return planner.planFor(planner.parameters.map((variable) => this.known.get(variable) ?? this.innermostIndex));
  }

  private valueOf(expression: Expression): number | undefined {
    const isKnown = isHarmless(expression) && scalarsIn(expression).every((variable) => this.known.has(variable));
    return isKnown ? Number(evaluate(expression, (variable) => this.known.get(variable)!)) : undefined;
  }

  private count(statement: Statement): void {
    const { tally, guessed, assigned } = this.plans.workOf(statement, this.spmd);
    if (this.measuring && tally) {
      this.guessed ||=
        guessed ||
        tally.parameters.some((variable) => !this.known.has(variable) && this.plans.isBound(variable, statement));
      for (const [team, work] of this.planned(tally).byTeam) {
        if (team < this.spmd.ranks) this.clocks.compute(team, work);
        else for (const rank of this.plans.teams.membersOf(team)) this.clocks.compute(rank, work);
      }
    }
    const target = targetOf(statement);
    const value =
      statement.kind === "assign" && target?.kind === "scalar" && target.type !== "text" && !isFloat(target.type)
        ? this.valueOf(statement.value)
        : undefined;
    for (const variable of assigned) this.known.delete(variable);
    if (value !== undefined && target?.kind === "scalar") this.known.set(target, value);
  }

  private exchange(sends: readonly Fetch[], receives: readonly Fetch[]): void {
    for (const fetch of sends) {
      const rounds = needsOf(fetch).every(isPlannable)
        ? this.planned(this.plans.ofFetch(fetch, this.spmd))
        : this.anyMessage(fetch);
      this.plans.effort += countMessages(rounds);
      if (rounds.length > 0) this.inFlight.set(fetch, { rounds, arrivals: this.clocks.send(rounds[0]) });
    }
    for (const fetch of receives) {
      const flight = this.inFlight.get(fetch);
      if (!flight) continue;
      this.inFlight.delete(fetch);
      this.clocks.receive(flight.rounds[0], flight.arrivals);
      this.clocks.exchange(flight.rounds.slice(1));
    }
  }

  /** Where only the run knows the owner, some other rank sends. */
  private anyMessage(fetch: Fetch): Round[] {
    const { ranks } = this.spmd;
    const [{ element, statement }] = needsOf(fetch);
    const { tally } = this.plans.workOf(statement, this.spmd);
    const [team = 0] = tally ? this.planned(tally).byTeam.keys() : [];
    const target = team % ranks;
    const source = (target + 1 + (Math.abs(this.innermostIndex) % (ranks - 1))) % ranks;
    return [
      {
        combines: false,
        messages: [{ source, target, bytes: BYTES[element.type], packed: false, references: [], parts: [] }],
      },
    ];
  }

  private combine(combine: Combine): void {
    const rounds = this.planned(this.plans.ofCombine(combine, this.spmd));
    this.plans.effort += countMessages(rounds);
    this.clocks.exchange(rounds);
  }

  private enter(statement: Statement): void {
    if (statement.kind === "if") {
      const holds = this.valueOf(statement.condition);
      const [yes, no] = [statement.body, statement.otherwise];
      // Of two branches that the data chooses between, the longer is taken.
      return this.body((holds ?? allStatements(yes).length >= allStatements(no).length) ? yes : no);
    }
    if (statement.kind !== "loop" && statement.kind !== "repeat") return this.body(childrenOf(statement));
    const [first, last, step] = expressionsOf(statement).map((bound) => this.valueOf(bound));
    if (statement.kind === "loop" && first !== undefined && last !== undefined && step)
      return this.loop(statement, first, countTrips(first, last, step), step);
    this.guessed = true;
    if (statement.kind === "loop") this.loop(statement, first ?? 1, ASSUMED_TRIPS, step || 1);
    else this.follow(steadyWindows(ASSUMED_TRIPS), false, () => this.body(statement.body));
  }

  private loop(loop: Loop, first: number, trips: number, step: number): void {
    if (!this.variations.has(loop)) this.variations.set(loop, variationOf(loop, this.spmd));
    const variation = this.variations.get(loop)!;
    const windows = this.spmd.blockLoops.has(loop)
      ? [{ first: 0, count: trips, standsFor: 0 }]
      : this.windowsOf(variation, first, trips, step);
    this.depth += +variation.varies;
    this.follow(windows, variation.inTurn, (trip) => {
      this.known.set(loop.index, (this.innermostIndex = first + trip * step));
      this.body(loop.body);
    });
    this.depth -= +variation.varies;
    this.known.delete(loop.index);
  }

  private windowsOf(
    { varies, blocks, inTurn, leans }: Variation,
    first: number,
    trips: number,
    step: number,
  ): Window[] {
    if (!varies) return steadyWindows(trips);
    const scale = blocks?.pin.position.terms[0].coefficient;
    if (!blocks || !scale || Math.abs(trips * step * scale) > 2 * blocks.pin.axis.block * blocks.pin.axis.size) {
      return spreadWindows(
        trips,
        leans ? 12 : [4, 2, 1][Math.min(2, this.depth)],
        inTurn || blocks ? Math.min(this.spmd.ranks, [8, 3, 2][Math.min(2, this.depth)]) : 2,
      );
    }
    const { position, axis } = blocks.pin;
    const windows: Window[] = [];
    for (let trip = 0; trip < trips;) {
      const run = Math.min(
        trips - trip,
        1 + stepsInBlock(scale * (first + trip * step) + position.constant, scale * step, axis.block),
      );
      windows.push(...blockWindows(trip, run, blocks.reach));
      trip += run;
    }
    return windows;
  }

  private follow(windows: readonly Window[], inTurn: boolean, run: (trip: number) => void): void {
    for (const { first, count, standsFor } of windows) {
      const before = standsFor > 0 && this.clocks.mark();
      for (let trip = first; trip < first + count; trip++) run(trip);
      if (before && inTurn) this.clocks.repeatInTurn(before, standsFor / count);
      else if (before) this.clocks.repeat(before, standsFor / count);
      this.late ||= this.clocks.time > this.deadline || this.plans.isExhausted();
      if (this.late) return;
    }
  }
}
