import { format, range } from "d3";
import type { Measurement } from "../../scenario/measure.ts";
import { formatBytes, formatCount, formatQuantity, formatRatio, formatSeconds } from "../../scenario/quantities.ts";
import { MEASURES } from "../../scenario/sweep-table.ts";
import { SIZE_PREFIX, type Variation } from "../../scenario/sweep.ts";
import type { Plot, Series } from "../chart/plot.ts";
import { seriesColour } from "../theme/palette.ts";

export type Measure = keyof typeof MEASURES;

export const FORMATS: Record<Measure, (value: number) => string> = {
  speedup: formatRatio,
  time: formatSeconds,
  efficiency: format(".0%"),
  messages: formatCount,
  bytes: formatBytes,
};

export const titleOf = ({ name }: Variation): string => (name === "procs" ? "P" : name.replace(SIZE_PREFIX, ""));

const formatNumber = ({ unit }: Variation, value: number): string =>
  unit && unit !== "×" ? formatQuantity(value, unit) : format(",~r")(value);

export const describeSetting = (variation: Variation, value: string): string =>
  variation.numeric ? `${titleOf(variation)} = ${formatNumber(variation, Number(value))}` : value;

export interface SweepPlot {
  readonly plot: Plot;
  /** The number of the sweep's point that is at an x, on a curve. By default the curve is the first. */
  readonly pointAt: (x: number, curve?: Series) => number;
}

/** The first variation that is a number runs along the axis, and the other gives the curves. Without one, no plot. */
export function sweepPlot(
  variations: readonly Variation[],
  results: readonly (Measurement | undefined)[],
  measure: Measure,
  current: number,
): SweepPlot | undefined {
  const axis = variations.findIndex(({ numeric }) => numeric);
  if (axis < 0) return undefined;
  const [along, across] = [variations[axis], variations.at(axis === 0 ? 1 : 0)];
  const xs = along.values.map(Number);
  const pointOf = (x: number, curve: number): number =>
    axis === 0 ? curve * xs.length + x : x * across!.values.length + curve;
  const curves = (across?.values ?? [measure]).map((value, curve): Series => {
    const own = range(xs.length).map((x) => results[pointOf(x, curve)]);
    return {
      name: across ? describeSetting(across, value) : measure,
      values: own.map((result) =>
        result && Number.isFinite(MEASURES[measure](result)) ? MEASURES[measure](result) : null,
      ),
      colour: seriesColour(curve + 1),
    };
  });
  const isScaling = along.name === "procs" && measure === "speedup";
  const isWide = xs[0] > 0 && xs.length > 2 && xs.at(-1)! - xs.at(-2)! > 1.5 * (xs[1] - xs[0]);
  const isCount = measure === "messages" || measure === "bytes";
  const marks = curves.flatMap(({ values, colour }, curve) =>
    values.flatMap((y, x) => (y !== null && pointOf(x, curve) === current ? { x: xs[x], y, colour: colour! } : [])),
  );
  return {
    plot: {
      title: `${measure} against ${titleOf(along)}`,
      x: { title: titleOf(along), scale: isWide ? "log" : "linear", format: (x) => formatNumber(along, x), ticks: xs },
      y: {
        title: measure,
        scale: isWide && (isScaling || isCount || measure === "time") ? "log" : "linear",
        format: FORMATS[measure],
      },
      xs,
      series: isScaling ? [...curves, { name: "ideal", values: xs, dashed: true }] : curves,
      marks,
    },
    pointAt: (x, curve) => pointOf(xs.indexOf(x), Math.max(0, curves.indexOf(curve!))),
  };
}
