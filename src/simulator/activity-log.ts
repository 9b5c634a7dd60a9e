import { Records } from "./records.ts";
import type { Activities } from "./trace.ts";

/** A record's first field holds the rank above the state. */
const OWNER = 0;
const START = 1;
const END = 2;
const STATE_BITS = 2;

/** Collects activities from all ranks as they come, and joins those that continue one another. */
export class ActivityLog {
  private readonly records = new Records(3);
  /** By rank: how many activities it has, and the latest, which is not yet a record because it may go on. */
  private readonly counts: Uint32Array;
  private readonly state: Uint8Array;
  private readonly start: Float64Array;
  private readonly end: Float64Array;

  constructor(ranks: number) {
    this.counts = new Uint32Array(ranks);
    this.state = new Uint8Array(ranks);
    this.start = new Float64Array(ranks);
    this.end = new Float64Array(ranks);
  }

  get count(): number {
    return this.records.count;
  }

  add(rank: number, state: number, start: number, end: number): void {
    if (this.state[rank] !== state || this.end[rank] !== start) {
      if (this.counts[rank]++ > 0) this.close(rank);
      this.state[rank] = state;
      this.start[rank] = start;
    }
    this.end[rank] = end;
  }

  finish(): Activities {
    const { counts, records } = this;
    const offsets = new Uint32Array(counts.length + 1);
    for (let rank = 0; rank < counts.length; rank++) {
      if (counts[rank] > 0) this.close(rank);
      offsets[rank + 1] = offsets[rank] + counts[rank];
    }
    const { count } = records;
    const activities = {
      offsets,
      start: new Float64Array(count),
      end: new Float64Array(count),
      state: new Uint8Array(count),
    };
    sortByRank(records, offsets.slice(), activities);
    return activities;
  }

  private close(rank: number): void {
    const { records } = this;
    const record = records.append();
    const page = records.page(record);
    const at = records.offset(record);
    page[at + OWNER] = (rank << STATE_BITS) | this.state[rank];
    page[at + START] = this.start[rank];
    page[at + END] = this.end[rank];
  }
}

function sortByRank(records: Records, places: Uint32Array, { start, end, state }: Activities): void {
  for (let record = 0; record < records.count; record++) {
    const page = records.page(record);
    const at = records.offset(record);
    const place = places[page[at + OWNER] >> STATE_BITS]++;
    state[place] = page[at + OWNER] & ((1 << STATE_BITS) - 1);
    start[place] = page[at + START];
    end[place] = page[at + END];
  }
}
