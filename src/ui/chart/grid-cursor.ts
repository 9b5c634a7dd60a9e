import type { KeyboardEvent } from "react";

export type Cell = readonly [row: number, column: number];

const MOVES = new Map<string, Cell>([
  ["ArrowUp", [-1, 0]],
  ["ArrowDown", [1, 0]],
  ["ArrowLeft", [0, -1]],
  ["ArrowRight", [0, 1]],
]);

/** Where an arrow key leads in a picture of cells counted from 0; ten at a time with Shift. At first, to the corner. */
export function cellAfterKey(event: KeyboardEvent, from: Cell | undefined, size: Cell): Cell | undefined {
  const move = MOVES.get(event.key);
  if (!move) return undefined;
  event.preventDefault();
  const along = (axis: number): number =>
    from ? Math.max(0, Math.min(size[axis] - 1, from[axis] + move[axis] * (event.shiftKey ? 10 : 1))) : 0;
  return [along(0), along(1)];
}
