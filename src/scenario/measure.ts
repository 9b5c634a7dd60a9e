import type { Estimate } from "../compiler/cost/estimate.ts";
import type { Configuration } from "./program-scenario.ts";
import { runScenario, type Run } from "./run-scenario.ts";
import { translate } from "./translate.ts";
import type { Work } from "./work.ts";

/** A run in a few numbers, for setting many side by side. Times are seconds. */
export interface Measurement extends Pick<Run, "serialTime" | "estimate"> {
  readonly ranks: number;
  readonly time: number;
  readonly messages: number;
  readonly bytes: number;
  /** Whether something runs as a pipeline. */
  readonly pipelined: boolean;
}

export function* measureScenario(configuration: Configuration): Work<Measurement> {
  const { trace, serialTime, estimate, strip } = yield* runScenario(configuration, { totalsOnly: true });
  const { messages, bytes } = trace.totals;
  return { ranks: trace.ranks, time: trace.time, serialTime, estimate, messages, bytes, pipelined: Boolean(strip) };
}

/** The cost model's view of a pipeline. */
export interface StripSurvey {
  /** The size in force. */
  readonly size: number;
  /** The layout in force, if there was a choice. */
  readonly candidate: string | null;
  readonly points: readonly { readonly strip: number; readonly estimate?: Estimate }[];
}

/** Null if nothing runs as a pipeline. */
export function* surveyStrips(configuration: Configuration): Work<StripSurvey | null> {
  const { strip, candidates, estimate } = yield* translate(configuration);
  if (!strip) return null;
  const points = [];
  for (const size of [...new Set([...strip.sizes, strip.size])].sort((a, b) => a - b)) {
    yield { text: "Estimating" };
    points.push({ strip: size, estimate: estimate(size) });
  }
  return { size: strip.size, candidate: candidates.find(({ chosen }) => chosen)?.name ?? null, points };
}
