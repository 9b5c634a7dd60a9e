import { bisectRight, extent, least, max, range, scaleLinear, scaleLog, type ScaleContinuousNumeric } from "d3";
import type { Point, Size } from "../network/layouts/layout.ts";
import { heightAt, type Axis, type Plot, type Series } from "./plot.ts";

type Scale = ScaleContinuousNumeric<number, number>;

/** Where a plot lies in its box, in pixels. */
export interface Frame {
  readonly x: Scale;
  readonly y: Scale;
  readonly xTicks: readonly number[];
  readonly yTicks: readonly number[];
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** In pixels. */
export const LETTER_WIDTH = 6.4;
const REACH = 7;

export const fits = (value: number | null, { scale }: Axis): value is number =>
  value !== null && Number.isFinite(value) && (scale === "linear" || value > 0);

function scaleOf(axis: Axis, values: readonly (number | null)[], margin: number): Scale {
  const [low = 1, high = 1] = extent(values.filter((value) => fits(value, axis)));
  if (axis.scale === "linear") return scaleLinear([Math.min(low, 0), high * (1 + margin)], [0, 1]);
  const slack = low === high ? 2 : (high / low) ** margin;
  return scaleLog([low / slack, high * slack], [0, 1]);
}

/** A logarithmic axis takes the finest of its usual divisions that has room. */
function ticksOf(axis: Axis, scale: Scale, room: number): number[] {
  const [low, high] = scale.domain();
  const thinned = (ticks: readonly number[]): number[] =>
    ticks.filter((_, index) => index % Math.ceil(ticks.length / room) === 0);
  const inside = (tick: number): boolean => tick >= low && tick <= high;
  if (axis.ticks) return thinned(axis.ticks.filter(inside));
  if (axis.scale === "linear" || high < 3 * low) return scale.copy().ticks(Math.min(room, 5));
  const powers = range(Math.floor(Math.log10(low)), Math.log10(high) + 1);
  const divisions = [[1, 2, 3, 5, 7], [1, 2, 5], [1, 3], [1]].map((digits) =>
    powers.flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`))).filter(inside),
  );
  return divisions.find(({ length }) => length <= room) ?? thinned(divisions.at(-1)!);
}

export function frameOf(plot: Plot, { width, height }: Size): Frame {
  const { xs, series, floor, bands, marks = [] } = plot;
  const heights = series.flatMap((each) => [...each.values, ...(each.model ?? [])]);
  const [top, bottom] = [bands ? 42 : 26, height - 38];
  const y = scaleOf(plot.y, [...heights, ...(floor?.values ?? []), ...marks.map(({ y }) => y)], 0.04);
  const yTicks = ticksOf(plot.y, y, Math.max(2, Math.floor((bottom - top) / 28)));
  const left = 18 + LETTER_WIDTH * Math.max(max(yTicks, (tick) => plot.y.format(tick).length) ?? 0, 6);
  const names = [...series, ...(floor ? [floor] : [])].map(({ name }) => name.length);
  const right = width - Math.min(30 + LETTER_WIDTH * (max(names) ?? 0), width / 3);
  const x = scaleOf(plot.x, [...xs, ...marks.map(({ x }) => x)], 0);
  const xTicks = ticksOf(plot.x, x, Math.max(2, Math.floor((right - left) / 44)));
  return { x: x.range([left, right]), y: y.range([bottom, top]), xTicks, yTicks, left, right, top, bottom };
}

export interface Pointed {
  /** The nearest of the plot's `xs`. */
  readonly index: number;
  readonly series?: Series;
}

/** Of curves that coincide, the coloured one is on top, and so is the one pointed at. */
export function pointedAt(plot: Plot, { x, y }: Frame, [across, down]: Point): Pointed {
  const places = plot.xs.map((value) => x(value));
  const index = least(range(places.length), (each) => Math.abs(places[each] - across)) ?? 0;
  const next = Math.max(1, Math.min(bisectRight(places, across), places.length - 1));
  const share = (across - places[next - 1]) / (places[next] - places[next - 1]);
  const distanceTo = (series: Series): number => {
    const [from, to] = [next - 1, next].map((each) => heightAt(series, each));
    if (!fits(from, plot.y) || !fits(to, plot.y)) {
      const lone = heightAt(series, index);
      return fits(lone, plot.y) ? Math.hypot(places[index] - across, y(lone) - down) : Infinity;
    }
    return Math.abs(y(from) + share * (y(to) - y(from)) - down) - (series.colour ? 1 : 0);
  };
  const nearest = least(plot.series, distanceTo);
  return { index, series: nearest && distanceTo(nearest) <= REACH ? nearest : undefined };
}
