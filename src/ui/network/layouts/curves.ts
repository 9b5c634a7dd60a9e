import { quantize } from "d3";
import { distance, type Point } from "./layout.ts";

const SAMPLES = 13;

/** Maps a distance along the line between two points, and one to its left, to the plane. */
function alongside(from: Point, to: Point): (along: number, left: number) => Point {
  const length = distance(from, to);
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  return (along, left) => [from[0] + dx * along + dy * left, from[1] + dy * along - dx * left];
}

/** An arc that passes `rise` pixels to the left of whatever lies between its ends. */
export function bow(from: Point, to: Point, rise: number): Point[] {
  const at = alongside(from, to);
  const length = distance(from, to);
  return quantize((t) => at(t * length, 4 * rise * t * (1 - t)), SAMPLES);
}

/** The way round a ring drawn as a row: out past one end, back along the row `offset` to its left, and in again. */
export function loop(from: Point, to: Point, overshoot: number, offset: number): Point[] {
  const at = alongside(from, to);
  const length = distance(from, to);
  const turn = quantize((t) => t * Math.PI, SAMPLES).map((angle) => ({
    out: overshoot + (Math.abs(offset) / 2) * Math.sin(angle),
    left: (offset / 2) * (1 - Math.cos(angle)),
  }));
  return [
    from,
    ...turn.map(({ out, left }) => at(-out, left)),
    ...turn.map(({ out, left }) => at(length + out, left)).reverse(),
    to,
  ];
}

/** Rounds the corners of a path by cutting them again and again (Chaikin's method). */
export function rounded(points: readonly Point[], radius: number, cuts = 3): readonly Point[] {
  if (cuts === 0) return points;
  const cut = points.flatMap((point, index) => {
    if (index === 0 || index === points.length - 1) return [point];
    return [points[index - 1], points[index + 1]].map((next) =>
      alongside(point, next)(Math.min(radius / 2, distance(point, next) / 3), 0),
    );
  });
  return rounded(cut, radius / 2, cuts - 1);
}
