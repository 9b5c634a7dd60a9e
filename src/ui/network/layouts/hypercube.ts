import { cross, min, range } from "d3";
import { bow } from "./curves.ts";
import { centre, distance, LARGEST_RADIUS, repeat, stretch, type Layout, type Point, type Size } from "./layout.ts";

const MARGIN = 22;
/** How far the back face of a cube is from the front one, as shares of the cube's width and height. */
const DEPTH: Point = [0.33, 0.15];
const INNER_CUBE = 0.48;
/** With more dimensions the figures would be too small to make out, and each tile is one node. */
const MOST_TILED = 10;

/** Up to four dimensions are the textbook figures. Beyond, copies of the fourth are tiled in Gray code order. */
export function layoutHypercube(dimensions: number, frame: Size): Layout {
  const inner = dimensions > MOST_TILED ? 0 : Math.min(dimensions, 4);
  const columnBits = Math.ceil((dimensions - inner) / 2);
  const [columns, rows] = [2 ** columnBits, 2 ** (dimensions - inner - columnBits)];
  const gap = Math.min(36, (0.24 * frame.height) / Math.max(rows, columns));
  const margin = Math.min(MARGIN, Math.max(gap, 8));
  const cell = {
    width: (frame.width - 2 * margin + gap) / columns,
    height: (frame.height - 2 * margin + gap) / rows,
  };
  const height = Math.min(cell.height - gap, (cell.width - gap) * 1.1) * (dimensions < 3 ? 0.7 : 1);
  const width = Math.min(cell.width - gap, height * (dimensions < 3 ? 1 : dimensions === 3 ? 1.25 : 1.5));
  const motif = stretch(figure(inner), { width, height });
  const offsets = range(columns * rows).map((tile): Point => [
    grayPlace(tile % columns) * cell.width,
    grayPlace(tile >> columnBits) * cell.height,
  ]);
  const positions = centre(repeat(motif, offsets), frame);
  const spacing = min(cross(motif, motif, distance).filter(Boolean)) ?? Math.min(cell.width, cell.height);
  return {
    positions,
    radius: Math.min(
      LARGEST_RADIUS,
      spacing * (dimensions === 7 || dimensions === 8 ? 0.34 : 0.43),
      margin,
      inner > 0 ? gap * 0.45 : Infinity,
    ),
    cable(low, high) {
      const [from, to] = [positions[low], positions[high]];
      if (high - low < motif.length) return { points: [from, to], weight: high - low < 8 ? 1 : 0.6 };
      // Bowing away from the middle of the tile keeps the figure clear and the arcs apart.
      const [x, y] = motif[low % motif.length];
      const outward = (x / width - 0.5) * Math.sign(to[1] - from[1]) - (y / height - 0.5) * Math.sign(to[0] - from[0]);
      const rise = (outward < 0 ? -1 : 1) * Math.min(distance(from, to) * 0.1, margin * 0.9);
      return { points: bow(from, to, rise), weight: 0.7 / (dimensions - 3) };
    },
  };
}

/** A point, a line, a square, a cube or a cube inside a cube, in the unit square. */
function figure(dimensions: number): Point[] {
  const [dx, dy] = dimensions < 3 ? [0, 0] : DEPTH;
  return range(2 ** dimensions).map((node) => {
    const [right, down, back, inside] = range(4).map((bit) => (node >> bit) & 1);
    const scale = inside ? INNER_CUBE : 1;
    return [
      0.5 + (right * (1 - dx) + back * dx - 0.5) * scale,
      0.5 + (down * (1 - dy) + (1 - back) * dy - 0.5) * scale,
    ];
  });
}

/** Where a number comes in the Gray code, in which neighbours differ by one bit. */
function grayPlace(code: number): number {
  return code === 0 ? 0 : code ^ grayPlace(code >> 1);
}
