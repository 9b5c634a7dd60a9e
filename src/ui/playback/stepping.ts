import { bisector, max, min } from "d3";

/** The ascending times at which one side's steps stop, and the seconds that position 1 stands for there. */
export interface Stops {
  readonly times: ArrayLike<number>;
  readonly span: number;
}

/** Times that differ only by rounding are one stop. */
const TOLERANCE = 1e-12;

/** The nearest position after (1) or before (-1) the given one at which either side stops; else the end or start. */
export function nextStop(sides: readonly Stops[], position: number, direction: 1 | -1): number {
  const nearest = sides.map(({ times, span }) => {
    const search = bisector((time: number) => time / span);
    const index =
      direction > 0 ? search.right(times, position + TOLERANCE) : search.left(times, position - TOLERANCE) - 1;
    return index >= 0 && index < times.length ? times[index] / span : undefined;
  });
  return direction > 0 ? (min(nearest, (stop) => stop) ?? 1) : (max(nearest, (stop) => stop) ?? 0);
}

/** The time at a position, nudged so that rounding never leaves the playhead short of the stop it was put on. */
export function timeAt(position: number, span: number): number {
  return position * span * (1 + TOLERANCE);
}
