import { format } from "d3-format";
import { formatBytes, formatCount, formatRatio, formatSeconds } from "./quantities.ts";
import type { Run } from "./run-scenario.ts";

const formatError = (error: number): string => (Math.abs(error) < 0.005 ? "±0%" : format("+,.0%")(error));

/** The headline numbers of a run, named and written for people. */
export function figuresOf({ trace, serialTime }: Run): Record<"time" | "speedup" | "messages" | "bytes", string> {
  return {
    time: formatSeconds(trace.time),
    speedup: formatRatio(serialTime / trace.time),
    messages: formatCount(trace.totals.messages),
    bytes: formatBytes(trace.totals.bytes),
  };
}

/** The cost model's time, with its error against the simulated one. */
export function describeEstimate(estimate: Run["estimate"], simulated: number): string {
  if (!estimate) return "none";
  const error = simulated > 0 ? ` (${formatError(estimate.time / simulated - 1)})` : "";
  return `${formatSeconds(estimate.time)}${error}`;
}

export const GUESSED = "The estimate rests on a guess at how often a loop runs, which depends on the data.";

/** How the after side compares, such as "7.4× faster". */
export function describeGain(before: number, after: number): string {
  const ratio = formatRatio(Math.max(before, after) / Math.min(before, after));
  if (before === after || ratio === formatRatio(1)) return "same time";
  return `${ratio} ${after < before ? "faster" : "slower"}`;
}

export function describeDrift({ largest, sameOutput }: { largest: number; sameOutput: boolean }): string {
  const size = largest === 0 ? "changed no value" : `moved values by up to ${largest.toExponential(1)} of their size`;
  return `Adding up on several ranks instead of in source order ${size}, and ${sameOutput ? "left the output as it was" : "changed the output"}.`;
}
