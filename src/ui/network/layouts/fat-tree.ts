import { greatest, range, scaleLinear } from "d3";
import { product } from "../../../machine/topology.ts";
import { rounded } from "./curves.ts";
import { radiusFor, type Layout, type Point, type Size } from "./layout.ts";

const MARGIN = 12;
/** Nodes stand in one row while they can be this far apart. */
const ROOMY_PITCH = 19;
const WIDEST_PITCH = 70;
/** The most of the height that nodes may take from the switches. */
const NODE_SHARE = 0.42;

/** Nodes along the bottom and switches in levels above. When a row is too tight, siblings hang in a rack. */
export function layoutFatTree(children: readonly number[], parents: readonly number[], frame: Size): Layout {
  const nodes = product(children);
  const siblings = children[0] ?? 1;
  const width = Math.min(frame.width - 2 * MARGIN, nodes * WIDEST_PITCH);
  const height = Math.min(frame.height - 2 * MARGIN, 40 + children.length * 110);
  const [left, top] = [(frame.width - width) / 2, (frame.height - height) / 2];

  const rackWidth = width / (nodes / siblings);
  const racks = range(1, siblings + 1).map((rows) => {
    const columns = Math.ceil(siblings / rows);
    const across = rackWidth / (columns + (columns > 1 ? 0.3 : 0));
    return { rows, columns, across, down: Math.min((height * NODE_SHARE) / rows, Math.max(across, 14)) };
  });
  const { rows, columns, across, down } =
    racks[0].across >= ROOMY_PITCH ? racks[0] : greatest(racks, (rack) => Math.min(rack.across, rack.down))!;
  const radius = rows === 1 ? Math.min(radiusFor(Infinity), across * 0.42) : Math.min(across, down, 28) * (across < 8 ? 0.44 : 0.37);
  const firstRow = top + height - radius - (rows - 1) * down;
  const positions = range(nodes).map((node): Point => {
    const place = node % siblings;
    const middle = left + (Math.floor(node / siblings) + 0.5) * rackWidth;
    return [middle + ((place % columns) - (columns - 1) / 2) * across, firstRow + Math.floor(place / columns) * down];
  });

  const levelY = scaleLinear([rows === 1 ? 0 : 0.4, children.length], [firstRow, top + 6]);
  let [subtrees, roots] = [nodes, 1];
  children.forEach((count, level) => {
    subtrees /= count;
    roots *= parents[level];
    // A subtree's switches gather over its middle, the more so the fewer they are, which is what shows a taper.
    const span = width / subtrees;
    const pitch = Math.min((span * 0.86) / roots, Math.max(rackWidth, 16));
    for (let subtree = 0; subtree < subtrees; subtree++) {
      for (let root = 0; root < roots; root++) {
        positions.push([left + (subtree + 0.5) * span + (root - (roots - 1) / 2) * pitch, levelY(level + 1)]);
      }
    }
  });

  return {
    positions,
    radius,
    cable(low, high) {
      const [from, to] = [positions[low], positions[high]];
      if (low >= nodes) return { points: [from, to], weight: Math.min(1, Math.max(0.3, 7 / Math.sqrt(nodes))) };
      if (from[1] === firstRow) return { points: [from, to], weight: 1 };
      const riser = from[0] + (to[0] > from[0] + across / 2 ? across : -across) * 0.47;
      return { points: rounded([from, [riser, from[1]], [riser, firstRow - radius], to], radius / 2, 2), weight: 0.8 };
    },
  };
}
