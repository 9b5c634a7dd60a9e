import { range } from "d3";
import { rounded } from "./curves.ts";
import { centre, radiusFor, type Layout, type Point, type Size } from "./layout.ts";

const MARGIN = 20;
const LONGEST_CIRCLE = 36;
const LONGEST_ROW = 12;

/** One dimension: a circle or a row while there is room, then a line that winds to and fro. */
export function layoutChain(nodes: number, closed: boolean, frame: Size): Layout {
  return closed && nodes > 1 && nodes <= LONGEST_CIRCLE ? circle(nodes, frame) : winding(nodes, frame);
}

function circle(nodes: number, frame: Size): Layout {
  const reach = Math.min(frame.width, frame.height) / 2 - MARGIN;
  const at = (place: number): Point => {
    const angle = (2 * Math.PI * place) / nodes;
    return [frame.width / 2 + reach * Math.sin(angle), frame.height / 2 - reach * Math.cos(angle)];
  };
  return {
    positions: range(nodes).map(at),
    radius: radiusFor(2 * reach * Math.sin(Math.PI / nodes)),
    cable(low, _high, wraps) {
      const direction = wraps ? -1 : 1;
      return { points: range(33).map((step) => at(low + (direction * step) / 32)), weight: 1 };
    },
  };
}

function winding(nodes: number, frame: Size): Layout {
  const [width, height] = [frame.width - 2 * MARGIN, frame.height - MARGIN];
  const columns = nodes <= LONGEST_ROW ? nodes : Math.ceil(Math.sqrt((nodes * width) / height));
  const rows = Math.ceil(nodes / columns);
  const pitch = Math.min(width / columns, height / rows, 160);
  const positions = centre(
    range(nodes).map((node): Point => {
      const [row, column] = [Math.floor(node / columns), node % columns];
      return [(row % 2 ? columns - 1 - column : column) * pitch, row * pitch];
    }),
    frame,
  );
  return {
    positions,
    radius: radiusFor(pitch),
    cable(low, high, wraps) {
      const [from, to] = [positions[low], positions[high]];
      if (!wraps) return { points: [from, to], weight: 1 };
      const [left, below] = [from[0] - pitch * 0.7, to[1] + pitch * 0.55];
      return {
        points: rounded([from, [left, from[1]], [left, below], [to[0], below], to], pitch / 2),
        weight: 0.9,
        dashed: true,
      };
    },
  };
}
