import { algorithmsOf } from "../collectives/plan.ts";
import type { Compilation } from "../compiler/compile.ts";
import type { Estimate } from "../compiler/cost/estimate.ts";
import { mainGrid } from "../compiler/partition/layouts.ts";
import { listing, type ListingLine } from "../export/listing.ts";
import type { Diagnostic } from "../ir/diagnostic.ts";
import type { Layout } from "../ir/layout.ts";
import type { Legend } from "../ir/legend.ts";
import type { ArrayVariable } from "../ir/program.ts";
import type { Remark } from "../ir/remark.ts";
import type { CollectiveName, Router } from "../ir/routing.ts";
import { lower } from "../runtime/lower.ts";
import { verify, type Verification } from "../runtime/verify.ts";
import type { Trace } from "../simulator/trace.ts";
import type { Configuration } from "./program-scenario.ts";
import { resolveSetting } from "./resolve-setting.ts";
import { simulateInSlices } from "./simulate-in-slices.ts";
import { inSourceOrder } from "./source-order.ts";
import { translate } from "./translate.ts";
import type { Work } from "./work.ts";

export interface PlacedArray extends Pick<ArrayVariable, "name" | "dimensions" | "span"> {
  readonly layout: Layout;
}

/** A kind of collective that a run makes. */
export interface UsedCollective {
  readonly operation: CollectiveName;
  /** More than one if the best depends on the call's size. */
  readonly used: readonly string[];
  readonly choices: readonly string[];
}

/** Plain data, so that it can leave a worker. */
export interface Run extends Pick<Compilation, "candidates" | "strip"> {
  readonly trace: Trace;
  /** Seconds for the measured region on one rank, with no messages. */
  readonly serialTime: number;
  /** The cost model's answer, unless it would take too long. */
  readonly estimate?: Estimate;
  readonly collectives: readonly UsedCollective[];
  readonly grid: readonly number[];
  readonly legend: Legend;
  readonly arrays: readonly PlacedArray[];
  readonly remarks: readonly Remark[];
  readonly notes: readonly Diagnostic[];
  /** Empty where only totals were asked for. */
  readonly listing: readonly ListingLine[];
}

export type { Verification };

/** Compiles and times one side of a scenario. It computes values only where control flow needs them. */
export function* runScenario(configuration: Configuration, { totalsOnly = false } = {}): Work<Run> {
  const { spmd, remarks, notes, createSystem, candidates, strip, estimate } = yield* translate(configuration);
  const grid = mainGrid(spmd);
  const setting = resolveSetting(configuration, grid);
  const used = new Map<CollectiveName, Set<string>>();
  const noting: Router = (call) => {
    const routing = spmd.router!(call);
    used.set(call.operation, (used.get(call.operation) ?? new Set<string>()).add(routing.algorithm));
    return routing;
  };
  const lowered = lower({ ...spmd, router: spmd.router && noting }, createSystem());
  const trace = yield* simulateInSlices(lowered.schedule, totalsOnly ? { ...setting, traceLimit: 0 } : setting);
  return {
    trace,
    serialTime: lowered.serialOperations() * setting.machine.flop,
    estimate: estimate(),
    candidates,
    strip,
    collectives: [...used].map(([operation, names]) => ({
      operation,
      used: [...names],
      choices: algorithmsOf(operation).map(({ name }) => name),
    })),
    grid,
    legend: lowered.legend,
    arrays: [...spmd.layouts]
      .filter(([{ temporary }]) => !temporary)
      .map(([{ name, dimensions, span }, layout]) => ({ name, dimensions, span, layout })),
    remarks: remarks.toSorted((a, b) => inSourceOrder(a.span, b.span)),
    notes,
    listing: totalsOnly ? [] : listing(spmd, configuration.files),
  };
}

/** Computes the values of one side, serially and rank by rank with the messages that were timed, and compares them. */
export function* verifyScenario(configuration: Configuration): Work<Verification> {
  const { spmd, createSystem } = yield* translate(configuration);
  yield { text: "Verifying" };
  return verify(spmd, lower(spmd, createSystem()).schedule, createSystem);
}

export function* listScenario(configuration: Configuration): Work<ListingLine[]> {
  return listing((yield* translate(configuration)).spmd, configuration.files);
}
