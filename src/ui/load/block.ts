import type { Point, Size } from "../network/layouts/layout.ts";

/** In radians: about the upright axis, and then towards the viewer. */
export interface Angles {
  readonly turn: number;
  readonly tilt: number;
}

/** Everything between the viewer and this plane is taken away. */
export interface Cut {
  readonly axis: number;
  readonly plane: number;
}

/** Node (i, j, k) fills the unit cube from there up. X runs across, Y into the screen and Z upward. */
export type Place = readonly number[];

/** A side of the block that faces the viewer. */
export interface Face {
  readonly normal: number;
  /** The two axes that lie in it. */
  readonly axes: readonly [number, number];
  readonly corners: readonly Point[];
  /** Each node in it, with the middle of its square. */
  readonly cells: readonly { readonly node: number; readonly place: Place; readonly middle: Point }[];
}

/** A torus or mesh as a solid, seen without perspective. Only its surface is drawn, so nothing hides anything. */
export interface Block {
  readonly faces: readonly Face[];
  /** Where a step along each axis leads on the screen. */
  readonly steps: readonly Point[];
  /** In pixels, for a step that is not foreshortened. */
  readonly unit: number;
  /** The edges of the uncut block. */
  readonly edges: readonly { readonly axis: number; readonly ends: readonly [Point, Point] }[];
  readonly middle: Point;
}

const AXES = [0, 1, 2];
/** In pixels, for the names of the axes. */
const MARGIN = 24;
/** A face that is more edge-on than this is left out. */
const EDGE_ON = 0.02;

const othersOf = (axis: number): [number, number] => [axis === 0 ? 1 : 0, axis === 2 ? 1 : 2];

export function blockOf(sides: readonly number[], { turn, tilt }: Angles, cut: Cut | undefined, size: Size): Block {
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const across = [cos, -sin, 0];
  const down = [-sin * Math.sin(tilt), -cos * Math.sin(tilt), -Math.cos(tilt)];
  const towardsViewer = [-sin * Math.cos(tilt), -cos * Math.cos(tilt), Math.sin(tilt)];
  const extent = (direction: number[]): number =>
    AXES.reduce((sum, axis) => sum + Math.abs(direction[axis]) * sides[axis], 0);
  const unit = Math.min((size.width - 2 * MARGIN) / extent(across), (size.height - 2 * MARGIN) / extent(down));
  const middle: Point = [size.width / 2, size.height / 2];
  const along = (direction: number[], place: Place): number =>
    AXES.reduce((sum, axis) => sum + unit * direction[axis] * (place[axis] - sides[axis] / 2), 0);
  const project = (place: Place): Point => [middle[0] + along(across, place), middle[1] + along(down, place)];

  const [low, high] = [[0, 0, 0], [...sides]];
  if (cut) {
    const plane = Math.min(cut.plane, sides[cut.axis] - 1);
    if (towardsViewer[cut.axis] > 0) high[cut.axis] = plane + 1;
    else low[cut.axis] = plane;
  }

  const faces = AXES.filter((normal) => Math.abs(towardsViewer[normal]) > EDGE_ON).map((normal): Face => {
    const [u, v] = othersOf(normal);
    const [surface, layer] = towardsViewer[normal] > 0 ? [high[normal], high[normal] - 1] : [low[normal], low[normal]];
    const at = (depth: number, a: number, b: number): Place =>
      AXES.map((axis) => (axis === u ? a : axis === v ? b : depth));
    const cells: Face["cells"][number][] = [];
    for (let a = low[u]; a < high[u]; a++) {
      for (let b = low[v]; b < high[v]; b++) {
        const place = at(layer, a, b);
        const node = place[0] + sides[0] * (place[1] + sides[1] * place[2]);
        cells.push({ node, place, middle: project(at(surface, a + 0.5, b + 0.5)) });
      }
    }
    const corners = [
      [low, low],
      [high, low],
      [high, high],
      [low, high],
    ].map(([a, b]) => project(at(surface, a[u], b[v])));
    return { normal, axes: [u, v], corners, cells };
  });

  const edges = AXES.flatMap((axis) => {
    const [u, v] = othersOf(axis);
    return [0, 1, 2, 3].map((corner) => {
      const end = (far: number): Point =>
        project(AXES.map((each) => sides[each] * (each === u ? corner & 1 : each === v ? corner >> 1 : far)));
      return { axis, ends: [end(0), end(1)] as const };
    });
  });
  return { faces, steps: AXES.map((axis) => [unit * across[axis], unit * down[axis]]), unit, edges, middle };
}
