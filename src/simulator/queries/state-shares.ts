import { activityAfter } from "./time-split.ts";
import { RankState, type Activities } from "../trace.ts";

export const STATES = 4;
const BLOCK = 16;

const blockSums = new WeakMap<Activities, Float64Array>();

/** For each block of activities, the seconds in each state. */
function blockSumsOf(activities: Activities): Float64Array {
  let sums = blockSums.get(activities);
  if (sums) return sums;
  const { offsets, start, end, state } = activities;
  const count = offsets[offsets.length - 1];
  sums = new Float64Array(Math.ceil(count / BLOCK) * STATES);
  for (let index = 0; index < count; index++) {
    sums[((index / BLOCK) | 0) * STATES + state[index]] += end[index] - start[index];
  }
  blockSums.set(activities, sums);
  return sums;
}

export function stateAt(activities: Activities, rank: number, time: number): number {
  const index = activityAfter(activities, rank, time);
  const busy = index < activities.offsets[rank + 1] && activities.start[index] <= time;
  return busy ? activities.state[index] : RankState.idle;
}

/**
 * Cuts the time from `from` into columns of `step` seconds, and adds the share of each that a rank spends in each busy
 * state to `shares[column * STATES + state]`. Exact, however many activities a column holds.
 */
export function addShares(
  activities: Activities,
  rank: number,
  from: number,
  step: number,
  shares: Float32Array,
): void {
  const { start, end, state } = activities;
  const sums = blockSumsOf(activities);
  const stop = activities.offsets[rank + 1];
  const perSecond = 1 / step;
  let index = activityAfter(activities, rank, from);
  for (let column = 0, cell = 0; cell < shares.length && index < stop; column++, cell += STATES) {
    const left = from + column * step;
    const right = left + step;
    while (index < stop && start[index] < right) {
      if (index % BLOCK === 0 && index + BLOCK <= stop && end[index + BLOCK - 1] <= right && start[index] >= left) {
        const block = (index / BLOCK) * STATES;
        for (let busy = 1; busy < STATES; busy++) shares[cell + busy] += sums[block + busy] * perSecond;
        index += BLOCK;
        continue;
      }
      const begins = start[index] > left ? start[index] : left;
      if (end[index] > right) {
        shares[cell + state[index]] += (right - begins) * perSecond;
        break;
      }
      shares[cell + state[index]] += (end[index] - begins) * perSecond;
      index++;
    }
  }
}
