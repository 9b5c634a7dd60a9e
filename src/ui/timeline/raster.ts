import { RankState, type Trace } from "../../simulator/trace.ts";
import type { Interval } from "../playback/clock.ts";
import { addShares, STATES } from "./state-shares.ts";

/** Rows at least this tall, in pixels, are set apart by a gap. */
const LEAST_SPACED_ROW = 5;
/** From the bottom of a row up. */
const STACKING = [RankState.compute, RankState.send, RankState.receive, RankState.idle];

/** Pixel rows and the ranks that they show: several rows for a rank, or several ranks for a row. */
export interface Band {
  readonly top: number;
  readonly height: number;
  readonly firstRank: number;
  readonly ranks: number;
}

/** Shares `rows` pixel rows among the ranks from `first` to `last`, which may be fractions. */
export function bandsOf([first, last]: Interval, rows: number): Band[] {
  const rowHeight = rows / (last - first);
  const gap = rowHeight < LEAST_SPACED_ROW ? 0 : Math.max(1, Math.round(rowHeight * 0.14));
  const bands: Band[] = [];
  let [top, firstRank] = [Math.round((Math.floor(first) - first) * rowHeight), Math.floor(first)];
  for (let rank = firstRank; rank < last; rank++) {
    const bottom = Math.round((rank + 1 - first) * rowHeight);
    if (bottom === top) continue;
    // Ranks that are too thin to start a row of their own go with the last.
    const stop = bottom >= rows ? Math.ceil(last) : rank + 1;
    bands.push({ top: top + (gap >> 1), height: bottom - top - gap, firstRank, ranks: stop - firstRank });
    if (bottom >= rows) break;
    [top, firstRank] = [bottom, rank + 1];
  }
  return bands;
}

/**
 * Ranks' states as pixels. Each column of a band is divided among the states by the time spent in them, so area stands
 * for time however many activities share a pixel, and nothing short is either dropped or inflated.
 */
export class Raster {
  /** RGBA. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
  private readonly shares: Float32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
    /** Red, green and blue for each state. */
    private readonly colours: readonly (readonly number[])[],
  ) {
    this.pixels = new Uint8ClampedArray(columns * rows * 4);
    this.shares = new Float32Array(columns * STATES);
  }

  /** Each column covers `step` seconds. Those that start after the recorded time stay clear. */
  paint(trace: Pick<Trace, "activities" | "detailUntil">, band: Band, from: number, step: number): void {
    const { pixels, shares, colours, rows } = this;
    const { top, height, firstRank, ranks } = band;
    const columns = Math.min(this.columns, Math.ceil((trace.detailUntil - from) / step));
    shares.fill(0);
    for (let rank = firstRank; rank < firstRank + ranks; rank++) addShares(trace.activities, rank, from, step, shares);

    const scale = height / ranks;
    for (let column = 0; column < columns; column++) {
      let layer = 0;
      // The rows, or parts of one, that the current state has yet to fill.
      let left = shares[column * STATES + STACKING[0]] * scale;
      for (let row = top + height - 1; row >= top && row >= 0; row--) {
        let red = 0;
        let green = 0;
        let blue = 0;
        for (let room = 1; room > 0;) {
          const part = left < room ? left : room;
          const colour = colours[STACKING[layer]];
          red += colour[0] * part;
          green += colour[1] * part;
          blue += colour[2] * part;
          room -= part;
          left -= part;
          if (room > 0) left = ++layer === STATES - 1 ? Infinity : shares[column * STATES + STACKING[layer]] * scale;
        }
        if (row >= rows) continue;
        const at = (row * this.columns + column) * 4;
        pixels[at] = red;
        pixels[at + 1] = green;
        pixels[at + 2] = blue;
        pixels[at + 3] = 255;
      }
    }
  }
}
