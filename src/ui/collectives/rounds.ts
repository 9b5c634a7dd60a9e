import type { RoundTimes } from "../../scenario/collective-run.ts";
import type { Trace } from "../../simulator/trace.ts";

/** What the views need of a run of a collective or a design. A message's origin is its round. */
export interface RoundedRun {
  readonly trace: Trace;
  readonly rounds: RoundTimes;
}

/**
 * For each round, the time by which it and all before it are over. Ranks are not in lockstep, so a round may end
 * before an earlier one does.
 */
export function roundEnds(ends: Float64Array, time: number): number[] {
  let latest = 0;
  return Array.from(ends, (end, round) => (round === ends.length - 1 ? time : (latest = Math.max(latest, end || 0))));
}
