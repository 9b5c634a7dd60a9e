import { peakTime } from "../collectives/alltoall/peak.ts";
import { canShowHoldings, holdingsAfter, type Holdings } from "../collectives/holdings.ts";
import { countRounds } from "../collectives/pattern.ts";
import { algorithmsOf, lowerBoundOf } from "../collectives/plan.ts";
import { OPERATIONS } from "../collectives/registry.ts";
import { scheduleOf } from "../collectives/stage.ts";
import { verify } from "../collectives/verify.ts";
import type { Trace } from "../simulator/trace.ts";
import { Bench } from "./collective-bench.ts";
import { showFormula, type ShownFormula } from "./collective-formula.ts";
import type { CollectiveConfiguration } from "./collective-scenario.ts";
import { simulateInSlices } from "./simulate-in-slices.ts";
import type { Work } from "./work.ts";

/** When each round's first message is sent and its last is received; NaN where the trace has none of them. */
export interface RoundTimes {
  readonly start: Float64Array;
  readonly end: Float64Array;
}

/** Plain data, so that it can leave a worker. A message's origin in the trace is its round, from 0. */
export interface CollectiveRun {
  /** What ran, such as hybrid:4x4 for auto. Asking for it by this name gives the same run with no search. */
  readonly algorithm: string;
  readonly summary: string;
  /** For a library's rules, the algorithm that they chose. */
  readonly uses: string | null;
  readonly trace: Trace;
  readonly rounds: RoundTimes;
  readonly model: ShownFormula;
  readonly lowerBound: ShownFormula;
  /** For an all-to-all that fills a torus or mesh: the least time that its links allow, over the simulated time. */
  readonly peakFraction: number | null;
  readonly hasHoldings: boolean;
}

export function roundTimes({ messages }: Trace, rounds: number): RoundTimes {
  const [start, end] = [0, 1].map(() => new Float64Array(rounds).fill(NaN));
  for (let message = 0; message < messages.count; message++) {
    const round = messages.origin[message];
    if (Number.isNaN(start[round])) start[round] = messages.sent[message];
    if (!(end[round] > messages.received[message])) end[round] = messages.received[message];
  }
  return { start, end };
}

export function* runCollective(
  configuration: CollectiveConfiguration,
  { totalsOnly = false } = {},
): Work<CollectiveRun> {
  const bench = new Bench(configuration);
  const { problem, setting } = bench;
  const plan = yield* bench.plan();
  const trace = yield* simulateInSlices(
    scheduleOf(problem.ranks, [plan]),
    totalsOnly ? { ...setting, traceLimit: 0 } : setting,
  );
  const peak = configuration.operation === "alltoall" ? peakTime(problem) : undefined;
  return {
    algorithm: plan.name,
    summary: plan.algorithm.summary,
    uses: plan.algorithm.uses?.(problem) ?? null,
    trace,
    rounds: roundTimes(trace, countRounds(plan.pattern)),
    model: showFormula(plan.formula),
    lowerBound: showFormula(lowerBoundOf(configuration.operation, problem)),
    peakFraction: peak !== undefined && trace.time > 0 ? peak / trace.time : null,
    hasHoldings: canShowHoldings(plan),
  };
}

/** Runs the same steps on data. */
export function* verifyCollective(
  configuration: CollectiveConfiguration,
): Work<{ verified: boolean; failure: string | null }> {
  const rounds = verify(yield* new Bench(configuration).plan(), configuration.seed);
  for (let next = rounds.next(); ; next = rounds.next()) {
    if (next.done) return { verified: next.value === undefined, failure: next.value ?? null };
    yield { text: "Verifying", fraction: next.value };
  }
}

/** What each rank holds after so many rounds; 0 is the start. */
export function* collectiveHoldings({
  configuration,
  round,
}: {
  configuration: CollectiveConfiguration;
  round: number;
}): Work<Holdings> {
  return holdingsAfter(yield* new Bench(configuration).plan(), round);
}

export interface AlgorithmEntry {
  readonly name: string;
  readonly summary: string;
  /** What it needs that this configuration lacks; null if it applies. */
  readonly lacks: string | null;
  /** What may follow its name and a colon. */
  readonly tuning: "packets" | "factors" | null;
  readonly baseline: boolean;
}

export interface Catalogue {
  readonly summary: string;
  readonly rooted: boolean;
  /** All but auto. */
  readonly algorithms: readonly AlgorithmEntry[];
}

/** The algorithms of a configuration's operation, whatever algorithm it names. */
export function* listAlgorithms(configuration: CollectiveConfiguration): Work<Catalogue> {
  yield { text: "Listing algorithms" };
  const { problem } = new Bench(configuration);
  const { summary, rooted } = OPERATIONS[configuration.operation];
  const algorithms = algorithmsOf(configuration.operation).map(({ name, summary, lacks, tuning, uses }) => ({
    name,
    summary,
    lacks: lacks?.(problem) ?? null,
    tuning: tuning?.kind ?? null,
    baseline: uses !== undefined,
  }));
  return { summary, rooted, algorithms };
}
