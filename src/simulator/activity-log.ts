import { doubled } from "../schedule/chunk-writer.ts";
import type { Activities } from "./trace.ts";

const FIRST_CAPACITY = 64;

/** Collects activities from all ranks as they come, and joins those that continue one another. */
export class ActivityLog {
  count = 0;
  private rank = new Int32Array(FIRST_CAPACITY);
  private start = new Float64Array(FIRST_CAPACITY);
  private end = new Float64Array(FIRST_CAPACITY);
  private state = new Uint8Array(FIRST_CAPACITY);
  private readonly latest: Int32Array;

  constructor(ranks: number) {
    this.latest = new Int32Array(ranks).fill(-1);
  }

  add(rank: number, state: number, start: number, end: number): void {
    let at = this.latest[rank];
    if (at < 0 || this.state[at] !== state || this.end[at] !== start) {
      if (this.count === this.rank.length) this.grow();
      at = this.latest[rank] = this.count++;
      this.rank[at] = rank;
      this.state[at] = state;
      this.start[at] = start;
    }
    this.end[at] = end;
  }

  /** Sorts them by rank. */
  finish(): Activities {
    const { count, rank } = this;
    const offsets = new Uint32Array(this.latest.length + 1);
    for (let at = 0; at < count; at++) offsets[rank[at] + 1]++;
    for (let each = 1; each < offsets.length; each++) offsets[each] += offsets[each - 1];
    const places = offsets.slice();
    const [start, end, state] = [new Float64Array(count), new Float64Array(count), new Uint8Array(count)];
    for (let at = 0; at < count; at++) {
      const place = places[rank[at]]++;
      start[place] = this.start[at];
      end[place] = this.end[at];
      state[place] = this.state[at];
    }
    return { offsets, start, end, state };
  }

  private grow(): void {
    this.rank = doubled(this.rank);
    this.start = doubled(this.start);
    this.end = doubled(this.end);
    this.state = doubled(this.state);
  }
}
