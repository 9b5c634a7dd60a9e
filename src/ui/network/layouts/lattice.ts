import { greatest, range, sort } from "d3";
import { product } from "../../../machine/topology.ts";
import { layoutChain } from "./chain.ts";
import { bow, loop } from "./curves.ts";
import { centre, distance, radiusFor, type Layout, type Point, type Size } from "./layout.ts";

const MARGIN = 6;
const WIDEST_PITCH = 130;
/** With nodes closer than this a block in perspective is a thicket, and its planes are set side by side instead. */
const LEAST_SPACING_IN_DEPTH = 17;

interface Axis {
  readonly side: number;
  /** The difference in node number between neighbours. */
  readonly stride: number;
}

/** Blocks of two or three dimensions, tiled for the remaining ones. */
interface Plan {
  readonly block: readonly Axis[];
  readonly tiled: readonly Axis[];
  readonly columns: number;
  readonly cell: Size;
  /** From a node to the next, for each axis of the block. */
  readonly steps: readonly Point[];
  readonly spacing: number;
}

/** A mesh, or if `closed` a torus. The longest side runs across, the next down and the third into the picture. */
export function layoutLattice(sides: readonly number[], closed: boolean, frame: Size): Layout {
  const nodes = product(sides);
  const all = sides.map((side, index) => ({ side, stride: product(sides.slice(0, index)) }));
  const axes = sort(all, ({ side }) => -side).filter(({ side }) => side > 1);
  if (axes.length < 2) return layoutChain(nodes, closed, frame);

  const deep = bestPlan(axes, 3, frame);
  const plan = deep.spacing >= LEAST_SPACING_IN_DEPTH ? deep : bestPlan(axes, 2, frame);
  const positions = centre(
    range(nodes).map((node) => place(node, plan)),
    frame,
  );
  const radius = radiusFor(plan.spacing);
  return {
    positions,
    radius,
    cable(low, high, wraps) {
      const [from, to] = [positions[low], positions[high]];
      const axis = plan.block.findIndex((each) => coordinate(low, each) !== coordinate(high, each));
      if (axis < 0) return { points: bow(from, to, Math.min(distance(from, to) * 0.1, 12)), weight: 0.2 };
      if (!wraps) return { points: [from, to], weight: plan.block.length < 3 || axis === 2 ? 1 : 0.85 };
      const offset = Math.min(plan.spacing / 2, radius + 5);
      return {
        points: loop(from, to, Math.min(radius + 6, plan.spacing * 0.36), axis === 1 ? -offset : offset),
        weight: axes.length === 2 ? 0.9 : 0.5,
        dashed: true,
      };
    },
  };
}

function bestPlan(axes: readonly Axis[], blockAxes: number, frame: Size): Plan {
  const [block, tiled] = [axes.slice(0, blockAxes), axes.slice(blockAxes)];
  const tiles = product(tiled.map(({ side }) => side));
  const depth = block[2]?.side ?? 1;
  // In pitches: how far back a block reaches, and the room round it for wrap-around links and a gutter.
  const extra = (depth - 1) / (depth + 0.5) + (tiles > 1 ? 1.9 : depth > 1 ? 0.8 : 1.2);
  const [across, down] = block.map(({ side }) => side - 1 + extra);
  const plans = range(1, tiles + 1).map((columns): Plan => {
    const rows = Math.ceil(tiles / columns);
    const roomX = (frame.width - 2 * MARGIN) / columns / across;
    const roomY = (frame.height - 2 * MARGIN) / rows / down;
    const x = Math.min(roomX, roomY * (depth > 1 ? 1.7 : 1.4), WIDEST_PITCH);
    const y = Math.min(roomY, x * 1.2, WIDEST_PITCH);
    const back: Point = [x / (depth + 0.5), -y / (depth + 0.5)];
    return {
      block,
      tiled,
      columns,
      cell: { width: x * across, height: y * down },
      steps: [[x, 0], [0, y], back],
      spacing: Math.min(x, y, depth > 1 ? Math.hypot(...back) : Infinity),
    };
  });
  return greatest(plans, ({ spacing, columns }) => spacing * (tiles % columns ? 0.8 : 1))!;
}

function place(node: number, { block, tiled, columns, cell, steps }: Plan): Point {
  const tile = tiled.reduceRight((index, axis) => index * axis.side + coordinate(node, axis), 0);
  let [x, y] = [(tile % columns) * cell.width, Math.floor(tile / columns) * cell.height];
  block.forEach((axis, index) => {
    x += coordinate(node, axis) * steps[index][0];
    y += coordinate(node, axis) * steps[index][1];
  });
  return [x, y];
}

function coordinate(node: number, { side, stride }: Axis): number {
  return Math.floor(node / stride) % side;
}
