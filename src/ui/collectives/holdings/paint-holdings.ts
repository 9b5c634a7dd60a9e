import { interpolateRgb, interpolateViridis, lab, range } from "d3";
import type { Holdings } from "../../../collectives/holdings.ts";
import type { Size } from "../../network/layouts/layout.ts";
import { addLine } from "../../playback/canvas.ts";
import type { Palette } from "../../theme/palette.ts";

/** Where the cells lie, in pixels. */
export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly cell: Size;
}

const LARGEST_CELL = 26;
const AXIS = 14;

/** More room than this would stay empty. */
export const tallestOf = (ranks: number): number => AXIS + 2 + Math.max(ranks, 2) * LARGEST_CELL;

export function gridOf({ ranks, blocks }: Holdings, { width, height }: Size): Grid {
  const gutter = 7 + 6 * String(ranks - 1).length;
  const snapped = (length: number): number => (length >= 3 ? Math.floor(length) : length);
  const tall = snapped(Math.min((height - AXIS - 2) / ranks, LARGEST_CELL));
  const wide = snapped(Math.min((width - gutter - 2) / blocks, Math.max(tall, (2 * LARGEST_CELL) / blocks, 8)));
  return {
    left: Math.round(gutter + (width - gutter - wide * blocks) / 2),
    top: Math.round(AXIS + (height - AXIS - tall * ranks) / 2),
    cell: { width: wide, height: tall },
  };
}

/** One for each of the holdings' sums: a partial sum deepens with its terms, and data from several ranks has theirs. */
export function fillsOf({ sums, ranks }: Holdings, palette: Palette, ink: string, summing: boolean): string[] {
  if (!summing && sums.length === 1) return [ink];
  const depth = summing && interpolateRgb(palette.surface, ink);
  return sums.map(({ terms, stretches: [{ first }] }) =>
    depth
      ? depth(0.14 + 0.86 * (ranks > 1 ? Math.log(terms) / Math.log(ranks) : 1))
      : interpolateViridis(0.12 + (0.83 * first) / Math.max(ranks - 1, 1)),
  );
}

/** Every so many, as powers of two, so that there are `room` pixels between them. */
const spaced = (count: number, length: number, room: number): number[] =>
  range(0, count, 2 ** Math.max(0, Math.ceil(Math.log2(room / length))));

type Stretch = readonly [start: number, end: number];

/** Where cells share a pixel, one that is held stands for them all, so that a lone block is never lost. */
function heldAmong({ ranks, blocks, sum }: Holdings, rows: Stretch, columns: Stretch): number {
  for (let rank = rows[0]; rank < Math.min(rows[1], ranks); rank++) {
    for (let block = columns[0]; block < Math.min(columns[1], blocks); block++)
      if (sum[rank * blocks + block] >= 0) return rank * blocks + block;
  }
  return rows[0] * blocks + columns[0];
}

interface Look {
  readonly palette: Palette;
  readonly fills: readonly string[];
  readonly summing: boolean;
  readonly outlined: boolean;
}

export function paintHoldings(context: CanvasRenderingContext2D, holdings: Holdings, grid: Grid, look: Look): void {
  const { ranks, blocks, sum, sums, result, received } = holdings;
  const { palette, fills, summing, outlined } = look;
  const { left, top, cell } = grid;
  const smaller = Math.min(cell.width, cell.height);
  const [rows, columns] = [spaced(ranks, cell.height, 1), spaced(blocks, cell.width, 1)];
  const [across, down] = [columns[1] ?? blocks, rows[1] ?? ranks];
  const [width, height] = [cell.width * across, cell.height * down].map((length) =>
    length >= 5 ? length - 1 : Math.ceil(length),
  );
  const inks = fills.map((fill) => (lab(fill).l < 58 ? "white" : "black"));
  const line = smaller < 14 ? 1 : 2;
  const font = `${Math.min(11, smaller - 3)}px ${palette.font}`;
  Object.assign(context, { font: `500 ${font}`, textAlign: "center", textBaseline: "middle" });

  for (const rank of rows) {
    for (const block of columns) {
      const at = heldAmong(holdings, [rank, rank + down], [block, block + across]);
      const [x, y] = [left + block * cell.width, top + rank * cell.height];
      context.fillStyle = fills[sum[at]] ?? palette.states[0];
      context.fillRect(x, y, width, height);
      if (smaller < 7) continue;
      context.strokeStyle = result[at] === 2 ? palette.text : (inks[sum[at]] ?? palette.borderStrong);
      context.lineWidth = result[at] === 2 ? line : 1;
      context.setLineDash(result[at] === 2 ? [] : [2, 2]);
      const marked = result[at] === 2 || (result[at] === 1 && (summing || sum[at] < 0));
      if (outlined && marked) context.strokeRect(x + line / 2, y + line / 2, width - line, height - line);
      if (sum[at] < 0) continue;
      context.fillStyle = inks[sum[at]];
      const { terms, stretches } = sums[sum[at]];
      const label = String(summing ? terms : stretches[0].first);
      if (smaller >= 14 && width >= 6 * label.length + 3) context.fillText(label, x + width / 2, y + height / 2 + 0.5);
      if (!received[at]) continue;
      // A rim keeps the corner apart from any fill.
      const corner = Math.min(7, smaller * 0.36);
      for (const [side, colour] of [
        [corner + 1.5, palette.surface],
        [corner, palette.text],
      ] as const) {
        context.fillStyle = colour;
        context.beginPath();
        addLine(context, [
          [x, y],
          [x + side, y],
          [x, y + side],
        ]);
        context.fill();
      }
    }
  }

  Object.assign(context, { font: `10px ${palette.font}`, fillStyle: palette.textMuted });
  for (const block of spaced(blocks, cell.width, 6 + 6 * String(blocks - 1).length))
    context.fillText(String(block), left + (block + 0.5) * cell.width, top - 7);
  context.textAlign = "right";
  for (const rank of spaced(ranks, cell.height, 11))
    context.fillText(String(rank), left - 4, top + (rank + 0.5) * cell.height);
}
