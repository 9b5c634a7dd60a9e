import { greatest, range, scaleLinear } from "d3";
import { product } from "../../../machine/topology.ts";
import { rounded } from "./curves.ts";
import { LARGEST_RADIUS, type Layout, type Point, type Size } from "./layout.ts";

const MARGIN = 12;
/** Nodes stand in one row while they can be this far apart. */
const ROOMY_PITCH = 19;
const WIDEST_PITCH = 70;
/** The most of the height that nodes may take from the switches. */
const NODE_SHARE = 0.42;
/** The most switches whose nodes share a rack. */
const MOST_SHARING = 64;

/** `size` consecutive nodes in rows and columns, `across` and `down` pixels apart. */
interface Rack {
  readonly size: number;
  readonly rows: number;
  readonly columns: number;
  readonly across: number;
  readonly down: number;
}

/** Nodes along the bottom and switches in levels above. When a row is too tight, nodes hang in racks. */
export function layoutFatTree(children: readonly number[], parents: readonly number[], frame: Size): Layout {
  const nodes = product(children);
  const siblings = children[0] ?? 1;
  const width = Math.min(frame.width - 2 * MARGIN, nodes * WIDEST_PITCH);
  const height = Math.min(frame.height - 2 * MARGIN, 40 + children.length * 110);
  const [left, top] = [(frame.width - width) / 2, (frame.height - height) / 2];

  const leaves = nodes / siblings;
  const rackOf = (size: number, rows: number): Rack => {
    const columns = Math.ceil(size / rows);
    const across = (width * size) / nodes / (columns + (columns > 1 ? 0.3 : 0));
    return { size, rows, columns, across, down: Math.min((height * NODE_SHARE) / rows, Math.max(across, 3)) };
  };
  const own = range(1, siblings + 1).map((rows) => rackOf(siblings, rows));
  const shared = range(2, MOST_SHARING + 1)
    .filter((sharing) => leaves % sharing === 0)
    .map((sharing) => rackOf(siblings * sharing, siblings * sharing));
  const roominess = (rack: Rack): number => Math.min(rack.across, rack.down) * (rack.size > siblings ? 0.6 : 1);
  const { size, rows, columns, across, down } =
    own[0].across >= ROOMY_PITCH ? own[0] : greatest([...own, ...shared], roominess)!;
  const radius = Math.min(LARGEST_RADIUS, rows === 1 ? across * 0.42 : Math.min(across, down) * 0.35);
  const firstRow = top + height - radius - (rows - 1) * down;
  const positions = range(nodes).map((node): Point => {
    const place = node % size;
    const middle = left + ((Math.floor(node / size) + 0.5) * width * size) / nodes;
    return [middle + ((place % columns) - (columns - 1) / 2) * across, firstRow + Math.floor(place / columns) * down];
  });

  const levelY = scaleLinear([rows === 1 ? 0 : 0.4, children.length], [firstRow, top + 6]);
  let [subtrees, roots] = [nodes, 1];
  children.forEach((count, level) => {
    subtrees /= count;
    roots *= parents[level];
    // A subtree's switches gather over its middle, the more so the fewer they are, which is what shows a taper.
    const span = width / subtrees;
    const pitch = Math.min((span * 0.86) / roots, Math.max(width / leaves, 16));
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
      const riser = from[0] + (to[0] > from[0] + 0.5 ? across : -across) * 0.47;
      return { points: rounded([from, [riser, from[1]], [riser, firstRow - radius], to], radius / 2, 2), weight: 0.8 };
    },
  };
}
