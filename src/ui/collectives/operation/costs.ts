import { format } from "d3";
import type { CollectiveRun } from "../../../scenario/collective-run.ts";
import { formatRatio, formatSeconds } from "../../../scenario/quantities.ts";
import type { Cost } from "../Costs.tsx";

export interface NamedRun {
  readonly name: string;
  readonly colour: string;
  readonly run: CollectiveRun;
}

/** Each run's formula, and then the lower bound: once, unless the sides' settings give them different ones. */
export function costsOf(runs: readonly NamedRun[]): Cost[] {
  const models = runs.map(({ name, colour, run: { model, trace, lowerBound, peakFraction } }) => ({
    name,
    colour,
    trace,
    formula: model,
    figures: {
      model: formatSeconds(model.value),
      simulated: formatSeconds(trace.time),
      ...(peakFraction === null
        ? { "÷ bound": formatRatio(trace.time / lowerBound.value) }
        : { "of peak": format(".1%")(peakFraction) }),
    },
  }));
  const shared = new Set(runs.map(({ run }) => run.lowerBound.textWithNumbers)).size === 1;
  const bounds = (shared ? runs.slice(0, 1) : runs).map(({ name, run: { lowerBound } }) => ({
    name: shared ? "lower bound" : `lower bound for ${name}`,
    formula: lowerBound,
    figures: { "at least": formatSeconds(lowerBound.value) },
  }));
  return [...models, ...bounds];
}
