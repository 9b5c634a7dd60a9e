import { max, min } from "d3";
import type { Trace } from "../../simulator/trace.ts";

/**
 * The playhead and the zoom window are positions from 0 to 1, shared by both sides. On one scale, 1 is the end of the
 * longer run, so both sides show the same instant. Fitted, 1 is each run's own end, so both show the same share of it.
 */
export type Scale = "same" | "fit";

export type Interval = readonly [start: number, end: number];

/** The least part of the playing time in which both sides are running. */
const LEAST_SHARE = 0.45;

type Run = Pick<Trace, "time" | "detailUntil">;

/** The seconds that position 1 stands for, on a side whose run takes `time`. */
export function spanOf(time: number, runs: readonly Run[], scale: Scale): number {
  // A run that takes no time still needs an axis.
  return (scale === "same" ? max(runs, (run) => run.time) : time) || 1;
}

/** The position at which one side first has no more to show, because its run or its detail ends. */
export function firstFinish(runs: readonly Run[], scale: Scale): number {
  return min(runs, ({ time, detailUntil }) => detailUntil / spanOf(time, runs, scale) || 1) ?? 1;
}

/**
 * How fast the playhead moves at a position, in positions for each play of the window. Where one run ends early in the
 * window, the playhead goes slowly until then and makes up for it afterwards.
 */
export function pace(position: number, [start, end]: Interval, finish: number): number {
  if (finish <= start || finish - start >= LEAST_SHARE * (end - start)) return end - start;
  return position < finish ? (finish - start) / LEAST_SHARE : (end - finish) / (1 - LEAST_SHARE);
}

/** Where the playhead is after `plays` of the window; at most at the window's end. */
export function advance(position: number, plays: number, window: Interval, finish: number): number {
  const next = position + plays * pace(position, window, finish);
  return Math.min(next, window[1], position < finish ? finish : Infinity);
}

/** The window of a given width that keeps `anchor` where it is in `window`, inside 0 to 1. */
export function zoomed([start, end]: Interval, width: number, anchor: number): Interval {
  return placed(anchor - ((anchor - start) / (end - start)) * width, width);
}

/** The window itself if it holds the position, else one as wide that does. */
export function revealing(window: Interval, position: number): Interval {
  const [start, end] = window;
  return position >= start && position <= end ? window : placed(position - (end - start) / 2, end - start);
}

export function placed(start: number, width: number): Interval {
  if (width >= 1) return [0, 1];
  return start + width >= 1 ? [1 - width, 1] : [Math.max(0, start), Math.max(0, start) + width];
}
