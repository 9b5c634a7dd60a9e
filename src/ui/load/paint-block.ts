import { greatest, interpolateRgb, piecewise } from "d3";
import type { Topology } from "../../machine/topology.ts";
import { distance, type Point } from "../network/layouts/layout.ts";
import { addLine } from "../playback/canvas.ts";
import type { Palette } from "../theme/palette.ts";
import type { Block } from "./block.ts";
import { axisName } from "./dimensions.ts";
import type { Measure } from "./load-store.ts";

const LEVELS = 10;
export const NO_LINK = -1;

/** By node, then axis, then from below or above: the link that enters it. */
export function entriesOf({ nodes, linkTarget, linkDimension }: Topology, sides: readonly number[]): Int32Array {
  const axes = [0, 1, 2].filter((axis) => sides[axis] > 1);
  const entries = new Int32Array(6 * nodes).fill(NO_LINK);
  linkTarget.forEach((node, link) => (entries[6 * node + 2 * axes[linkDimension[link]] + (link & 1)] = link));
  return entries;
}

/** From nothing to all. The charts use the last. */
export function coloursOf(measure: Measure, palette: Palette): string[] {
  return [palette.link, measure === "fill" ? palette.inks[4] : palette.text];
}

interface Scene {
  readonly block: Block;
  readonly sides: readonly number[];
  readonly entries: Int32Array;
  readonly palette: Palette;
  readonly measure: Measure;
}

/** Each node has an arm for each link that enters it within the face, as thick as its share, out of 255, in `shares`. */
export function paintBlock(context: CanvasRenderingContext2D, scene: Scene, shares: Uint8Array | undefined): void {
  const { block, entries, palette, measure } = scene;
  context.strokeStyle = palette.borderStrong;
  context.setLineDash([2, 3]);
  context.beginPath();
  for (const { ends } of block.edges) addLine(context, ends);
  context.stroke();
  context.setLineDash([]);

  const colourAt = piecewise(interpolateRgb, coloursOf(measure, palette));
  for (const { normal, axes, corners, cells } of block.faces) {
    context.beginPath();
    addLine(context, corners);
    context.closePath();
    context.fillStyle = interpolateRgb(palette.surface, palette.sunken)([1, 0.5, 0][normal]);
    context.fill();
    Object.assign(context, { strokeStyle: palette.borderStrong, lineWidth: 1 }).stroke();

    // One path for each level, as a stroke costs far more than a segment.
    const arms = Array.from({ length: LEVELS + 1 }, (): Point[][] => []);
    for (const { node, middle } of cells) {
      for (const axis of axes) {
        for (const above of [0, 1]) {
          const link = entries[6 * node + 2 * axis + above];
          if (link === NO_LINK) continue;
          const [x, y] = block.steps[axis].map((step, each) => middle[each] + step * (above - 0.5));
          arms[Math.round((LEVELS * (shares?.[link] ?? 0)) / 255)].push([middle, [x, y]]);
        }
      }
    }
    const [[a, b], [c, d]] = axes.map((axis) => block.steps[axis]);
    const room = Math.abs(a * d - b * c) / block.unit;
    arms.forEach((lines, level) => {
      context.beginPath();
      for (const line of lines) addLine(context, line);
      context.strokeStyle = colourAt(level / LEVELS);
      context.lineWidth = 0.6 + (Math.min(0.36 * room, 7) * level) / LEVELS;
      context.stroke();
    });
  }
  paintNames(context, scene);
}

/** Beside the lowest edge along each level axis, and the leftmost upright one. */
function paintNames(context: CanvasRenderingContext2D, { block, sides, palette }: Scene): void {
  Object.assign(context, {
    font: `600 12px ${palette.font}`,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: palette.text,
  });
  sides.forEach((side, axis) => {
    const [dx, dy] = block.steps[axis];
    const length = Math.hypot(dx, dy);
    if (side === 1 || length * side < 12) return;
    const middles = block.edges
      .filter((edge) => edge.axis === axis)
      .map(({ ends: [from, to] }): Point => [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
    const steep = Math.abs(dy) > 3 * Math.abs(dx);
    const sign = steep ? Math.sign(dy) : Math.sign(dx);
    const outward: Point = [(-sign * dy) / length, (sign * dx) / length];
    const [x, y] = greatest(middles, ([across, down]) => across * outward[0] + down * outward[1])!;
    context.fillText(axisName(axis), x + 13 * outward[0], y + 13 * outward[1]);
  });
}

export function cellNear({ faces, unit }: Block, point: Point): Block["faces"][number]["cells"][number] | undefined {
  const nearest = greatest(
    faces.flatMap(({ cells }) => cells),
    ({ middle }) => -distance(middle, point),
  );
  return nearest && distance(nearest.middle, point) < 0.7 * unit ? nearest : undefined;
}
