import { format } from "d3-format";
import type { Trace } from "../simulator/trace.ts";
import { formatBytes, formatCount, formatRatio, formatSeconds } from "./quantities.ts";
import { SIDES, type SideName } from "./sides.ts";

/** What a lesson reads of a run, whether of a program or of a collective. */
export interface Measured {
  readonly trace: Trace;
  readonly serialTime?: number;
  readonly strip?: { readonly size: number };
  readonly peakFraction?: number | null;
}

export type Measurements = Readonly<Record<SideName, Measured>>;

interface Figure {
  readonly meaning: string;
  /** Not finite where the run has no such figure. */
  readonly of: (run: Measured) => number;
  readonly format: (value: number) => string;
}

const percent = format(".0%");
const total = (values: Float64Array): number => values.reduce((sum, value) => sum + value, 0);

export const FIGURES = {
  time: { meaning: "Simulated time", of: ({ trace }) => trace.time, format: formatSeconds },
  messages: { meaning: "Messages sent", of: ({ trace }) => trace.totals.messages, format: formatCount },
  bytes: { meaning: "Bytes sent", of: ({ trace }) => trace.totals.bytes, format: formatBytes },
  speedup: {
    meaning: "Speedup over one rank",
    of: ({ trace, serialTime = NaN }) => serialTime / trace.time,
    format: formatRatio,
  },
  efficiency: {
    meaning: "Speedup divided by the ranks",
    of: ({ trace, serialTime = NaN }) => serialTime / trace.time / trace.ranks,
    format: percent,
  },
  imbalance: {
    meaning: "The busiest rank’s computing over the mean",
    of: ({ trace: { totals, ranks } }) =>
      (totals.compute.reduce((most, seconds) => Math.max(most, seconds), 0) * ranks) / total(totals.compute),
    format: formatRatio,
  },
  hops: {
    meaning: "Links on the longest route",
    of: ({ trace }) => trace.totals.messagesByHops.findLastIndex((messages, hops) => messages > 0 || hops === 0),
    format: formatCount,
  },
  ranks: { meaning: "Ranks", of: ({ trace }) => trace.ranks, format: formatCount },
  strip: { meaning: "A pipeline’s strip size", of: ({ strip }) => strip?.size ?? NaN, format: formatCount },
  peak: { meaning: "An all-to-all’s share of peak", of: ({ peakFraction }) => peakFraction ?? NaN, format: percent },
} satisfies Record<string, Figure>;

export type FigureName = keyof typeof FIGURES;

export const FIGURE_NAMES = Object.keys(FIGURES) as FigureName[];

const PLACEHOLDER = new RegExp(`\\{(${SIDES.join("|")}|ratio)\\.(${FIGURE_NAMES.join("|")})\\}`, "g");

export function describeFigure(name: FigureName, run: Measured): string {
  const value = FIGURES[name].of(run);
  return Number.isFinite(value) ? FIGURES[name].format(value) : "–";
}

/** Replaces {before.time}, {after.bytes} and the like. {ratio.time} is the larger of the two over the smaller. */
export function withFigures(text: string, runs?: Measurements): string {
  return text.replace(PLACEHOLDER, (_, side: SideName | "ratio", name: FigureName) => {
    if (!runs) return "…";
    if (side !== "ratio") return describeFigure(name, runs[side]);
    const values = SIDES.map((each) => FIGURES[name].of(runs[each]));
    return formatRatio(Math.max(...values) / Math.min(...values));
  });
}

/** What is written like a figure and is none. */
export function unknownFigures(text: string): string[] {
  return withFigures(text).match(/\{\w+\.\w+\}/g) ?? [];
}
