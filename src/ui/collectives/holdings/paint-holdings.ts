import { interpolateLab, interpolateViridis, lab, range } from "d3";
import type { Holdings } from "../../../collectives/holdings.ts";
import type { Size } from "../../network/layouts/layout.ts";
import type { Palette } from "../../theme/palette.ts";

/** Where the cells lie, in pixels. */
export interface Grid {
  readonly left: number;
  readonly top: number;
  readonly cell: Size;
}

const LARGEST_CELL = 26;
const AXIS = 14;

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

/** One for each of the holdings' sums: a partial sum deepens with its terms, and plain data has its rank's colour. */
export function fillsOf({ sums, ranks }: Holdings, palette: Palette, ink: string | undefined): string[] {
  const depth = ink && interpolateLab(palette.surface, ink);
  return sums.map(({ terms, stretches: [{ first }] }) =>
    depth
      ? depth(0.12 + (ranks > 1 ? (0.88 * Math.log(terms)) / Math.log(ranks) : 0.88))
      : interpolateViridis(0.12 + (0.83 * first) / Math.max(ranks - 1, 1)),
  );
}

/** Every so many, as powers of two, so that there are `room` pixels between them. */
const spaced = (count: number, length: number, room: number): number[] =>
  range(0, count, 2 ** Math.max(0, Math.ceil(Math.log2(room / length))));

interface Look {
  readonly palette: Palette;
  readonly fills: readonly string[];
  readonly summing: boolean;
}

export function paintHoldings(context: CanvasRenderingContext2D, holdings: Holdings, grid: Grid, look: Look): void {
  const { ranks, blocks, sum, sums, result, received } = holdings;
  const { palette, fills, summing } = look;
  const { left, top, cell } = grid;
  const smaller = Math.min(cell.width, cell.height);
  // Cells of less than a pixel are sampled.
  const [rows, columns] = [spaced(ranks, cell.height, 1), spaced(blocks, cell.width, 1)];
  const [width, height] = [cell.width * (columns[1] ?? 1), cell.height * (rows[1] ?? 1)].map((length) =>
    length >= 5 ? length - 1 : Math.ceil(length),
  );
  const inks = fills.map((fill) => (lab(fill).l < 58 ? "white" : "black"));
  const font = `${Math.min(11, smaller - 3)}px ${palette.font}`;
  Object.assign(context, { font: `500 ${font}`, textAlign: "center", textBaseline: "middle", lineWidth: 1.5 });

  for (const rank of rows) {
    for (const block of columns) {
      const at = rank * blocks + block;
      const [x, y] = [left + block * cell.width, top + rank * cell.height];
      context.fillStyle = fills[sum[at]] ?? palette.states[0];
      context.fillRect(x, y, width, height);
      if (smaller < 7) continue;
      context.strokeStyle = result[at] === 2 ? palette.text : palette.borderStrong;
      context.setLineDash(result[at] === 2 ? [] : [2, 2]);
      if (result[at] > 0) context.strokeRect(x + 0.75, y + 0.75, width - 1.5, height - 1.5);
      if (sum[at] < 0) continue;
      context.fillStyle = inks[sum[at]];
      const { terms, stretches } = sums[sum[at]];
      const label = String(summing ? terms : stretches[0].first);
      if (smaller >= 12 && width >= 6 * label.length + 3) context.fillText(label, x + width / 2, y + height / 2 + 0.5);
      const corner = Math.min(7, smaller * 0.4);
      if (received[at]) context.fill(new Path2D(`M${x} ${y}h${corner}L${x} ${y + corner}z`));
    }
  }

  Object.assign(context, { font: `10px ${palette.font}`, fillStyle: palette.textMuted });
  for (const block of spaced(blocks, cell.width, 6 + 6 * String(blocks - 1).length))
    context.fillText(String(block), left + (block + 0.5) * cell.width, top - 7);
  context.textAlign = "right";
  for (const rank of spaced(ranks, cell.height, 11))
    context.fillText(String(rank), left - 4, top + (rank + 0.5) * cell.height);
}
