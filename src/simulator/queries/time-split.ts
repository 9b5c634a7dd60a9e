import { RankState, type Trace } from "../trace.ts";
import { firstIndex } from "./mailboxes.ts";

/** In seconds. Overhead is sending and receiving. */
export interface Split {
  readonly compute: number;
  readonly overhead: number;
  readonly idle: number;
}

/** Less than this share of a stretch is rounding, not waiting. */
const ROUNDING = 1e-9;

function splitOf(whole: number, compute: number, overhead: number): Split {
  const idle = whole - compute - overhead;
  return { compute, overhead, idle: idle > whole * ROUNDING ? idle : 0 };
}

/** Of the whole run, even past the trace limit. */
export function rankSplit({ time, totals: { compute, send, receive } }: Trace, rank: number): Split {
  return splitOf(time, compute[rank], send[rank] + receive[rank]);
}

export function meanSplit({ time, ranks, totals: { compute, send, receive } }: Trace): Split {
  const mean = (seconds: Float64Array): number => seconds.reduce((sum, each) => sum + each, 0) / ranks;
  return splitOf(time, mean(compute), mean(send) + mean(receive));
}

/** The first activity of a rank that ends after a time, or the one past its last. */
export function activityAfter({ offsets, end }: Trace["activities"], rank: number, time: number): number {
  return firstIndex(offsets[rank], offsets[rank + 1], (index) => end[index] > time);
}

export function splitBetween({ activities }: Trace, rank: number, from: number, to: number): Split {
  const { offsets, start, end, state } = activities;
  let [compute, overhead] = [0, 0];
  for (let at = activityAfter(activities, rank, from); at < offsets[rank + 1] && start[at] < to; at++) {
    const seconds = Math.min(end[at], to) - Math.max(start[at], from);
    if (state[at] === RankState.compute) compute += seconds;
    else overhead += seconds;
  }
  return splitOf(to - from, compute, overhead);
}
