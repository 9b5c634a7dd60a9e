import { RankState, type Trace } from "../../simulator/trace.ts";
import type { Interval } from "../playback/clock.ts";
import { addShares, STATES } from "../../simulator/queries/state-shares.ts";

/** Rows at least this tall, in pixels, are set apart by a gap. */
const LEAST_SPACED_ROW = 5;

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
 * Ranks' states as pixels. Each column of a band is divided among the busy states by the time spent in them, and is as
 * pale as the time was idle. So the amount of a colour stands for time however many activities share a pixel, nothing
 * short is dropped or inflated, and two colours mix into a third only at edges and in rows too thin to hold both.
 */
export class Raster {
  /** RGBA. Not a clamped array, which is slower to write. */
  readonly pixels: Uint8Array<ArrayBuffer>;
  private readonly shares: Float32Array;

  constructor(
    readonly columns: number,
    readonly rows: number,
    /** Red, green and blue for each state. */
    private readonly colours: readonly (readonly number[])[],
  ) {
    this.pixels = new Uint8Array(columns * rows * 4);
    this.shares = new Float32Array(columns * STATES);
  }

  /** Each column covers `step` seconds. Those that start after the recorded time stay clear. */
  paint(trace: Pick<Trace, "activities" | "detailUntil">, band: Band, from: number, step: number): void {
    const { pixels, shares, colours, rows } = this;
    const { top, height, firstRank, ranks } = band;
    const columns = Math.min(this.columns, Math.ceil((trace.detailUntil - from) / step));
    shares.fill(0);
    for (let rank = firstRank; rank < firstRank + ranks; rank++) addShares(trace.activities, rank, from, step, shares);

    const [idleRed, idleGreen, idleBlue] = colours[RankState.idle];
    // From the bottom of a band up, as differences from idle.
    const [[red1, green1, blue1], [red2, green2, blue2], [red3, green3, blue3]] = [
      RankState.compute,
      RankState.send,
      RankState.receive,
    ].map((state) => colours[state].map((channel, index) => channel - colours[RankState.idle][index]));
    const bottom = top + height - 1;
    for (let column = 0; column < columns; column++) {
      const first = shares[column * STATES + RankState.compute];
      const firstTwo = first + shares[column * STATES + RankState.send];
      const busy = firstTwo + shares[column * STATES + RankState.receive];
      const strength = busy / ranks;
      // Beside a column of one state this is an edge, and edges are smoothed: divided, they would look notched.
      const edge = height > 1 && (isPlain(shares, column - 1, ranks) || isPlain(shares, column + 1, ranks));
      const perRow = edge ? 0 : busy / height;
      const perShare = (edge ? 1 : height) / ranks;
      for (let row = Math.min(bottom, rows - 1); row >= top && row >= 0; row--) {
        const below = (bottom - row) * perRow;
        const part1 = within((first - below) * perShare, strength);
        const part2 = within((firstTwo - below) * perShare, strength) - part1;
        const part3 = strength - part1 - part2;
        const at = (row * this.columns + column) * 4;
        pixels[at] = idleRed + red1 * part1 + red2 * part2 + red3 * part3 + 0.5;
        pixels[at + 1] = idleGreen + green1 * part1 + green2 * part2 + green3 * part3 + 0.5;
        pixels[at + 2] = idleBlue + blue1 * part1 + blue2 * part2 + blue3 * part3 + 0.5;
        pixels[at + 3] = 255;
      }
    }
  }
}

function isPlain(shares: Float32Array, column: number, ranks: number): boolean {
  const cell = column * STATES;
  return (
    cell >= 0 && cell < shares.length && Math.max(shares[cell + 1], shares[cell + 2], shares[cell + 3]) > 0.99 * ranks
  );
}

function within(value: number, most: number): number {
  return value < 0 ? 0 : value > most ? most : value;
}
