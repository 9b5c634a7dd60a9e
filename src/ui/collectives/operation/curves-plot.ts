import { range } from "d3";
import type { Curve, Curves } from "../../../scenario/collective-curves.ts";
import { formatBytes, formatCount, formatRatio, formatSeconds } from "../../../scenario/quantities.ts";
import type { Axis, Band, Mark, Plot, Series } from "../../chart/plot.ts";

/** One of the two sides, as the chart shows it. */
export interface Contender {
  /** Of its curve. */
  readonly name: string;
  readonly colour: string;
  /** Its run, where that belongs on the chart. */
  readonly run?: { readonly x: number; readonly time: number; readonly bound: number };
}

const AXES: Record<Curves["against"], Axis> = {
  bytes: { title: "size", scale: "log", format: formatBytes },
  procs: { title: "ranks", scale: "log", format: formatCount, ticks: range(1, 19).map((power) => 2 ** power) },
};

const TIME: Axis = { title: "time", scale: "log", format: formatSeconds };
const RELATIVE: Axis = { title: "time ÷ lower bound", scale: "log", format: formatRatio };

/** The lead changes at a crossover or, where an algorithm starts or ceases to apply, between two points. */
function fastestOf({ values, curves, crossovers }: Curves): Band[] {
  const rivals = curves.filter(({ kind }) => kind === "algorithm");
  const bands: Band[] = [];
  for (const [step, value] of values.entries()) {
    const timeOf = ({ points }: Curve): number => points[step]?.time ?? Infinity;
    const best = Math.min(...rivals.map(timeOf));
    const leaders = rivals.filter((rival) => timeOf(rival) <= best * (1 + 1e-9)).map(({ name }) => name);
    const name = best === Infinity ? "" : (leaders.find((leader) => leader === bands.at(-1)?.name) ?? leaders[0]);
    if (name === bands.at(-1)?.name) continue;
    const previous = values[step - 1] ?? value;
    const crossover = crossovers.find(({ at, to }) => to === name && at >= previous && at <= value);
    bands.push({ from: crossover?.at ?? Math.sqrt(previous * value), name });
  }
  return bands;
}

export function plotOf(curves: Curves, contenders: readonly Contender[], relative: boolean, cursor: number): Plot {
  const { against, values, lowerBound } = curves;
  const scaled = (time: number | null | undefined, bound: number): number | null =>
    time === undefined || time === null || (relative && bound === 0) ? null : relative ? time / bound : time;
  const seriesOf = ({ name, points }: Curve): Series => ({
    name,
    values: points.map((point, index) => scaled(point?.time, lowerBound[index])),
    model: points.map((point, index) => scaled(point?.modelTime, lowerBound[index])),
    notes: points.map((point) => (point && point.chosen !== name ? point.chosen : undefined)),
    colour: contenders.findLast((contender) => contender.name === name)?.colour,
  });
  const y = relative ? RELATIVE : TIME;
  return {
    title: `Every algorithm’s ${y.title} against ${AXES[against].title}`,
    x: AXES[against],
    y,
    xs: values,
    series: curves.curves.map(seriesOf),
    floor: { name: "lower bound", values: lowerBound.map((bound) => scaled(bound, bound)) },
    bands: { title: "fastest", stretches: fastestOf(curves) },
    cursor,
    marks: contenders.flatMap(({ run, colour }): Mark[] =>
      run ? [{ x: run.x, y: scaled(run.time, run.bound) ?? NaN, colour }] : [],
    ),
  };
}
