import { bisectRight, cumsum, min, pairs } from "d3";
import { distance, distanceToSegment, type Cable, type Point } from "./layouts/layout.ts";

/** The path that messages follow along one link. */
export class Track {
  readonly length: number;
  readonly weight: number;
  private readonly points: readonly Point[];
  /** How far along each point is. */
  private readonly marks: Float64Array;
  private readonly lane: number;

  /** Traffic keeps `lane` pixels to the right of the points, so that messages pass each other. */
  constructor({ points, weight }: Cable, lane: number) {
    this.weight = weight;
    this.points = points.filter((point, index) => index === 0 || distance(points[index - 1], point) > 1e-6);
    this.marks = cumsum([0, ...pairs(this.points, distance)]);
    this.length = this.marks[this.marks.length - 1];
    this.lane = lane;
  }

  /** The point this many pixels along, and the direction there as a unit vector. */
  at(along: number): readonly [x: number, y: number, dx: number, dy: number] {
    const { points, marks, lane } = this;
    const next = bisectRight(marks, along, 1, marks.length - 1);
    const [from, to] = [points[next - 1], points[next]];
    const length = marks[next] - marks[next - 1];
    const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    const rest = along - marks[next - 1];
    return [from[0] + dx * rest - dy * lane, from[1] + dy * rest + dx * lane, dx, dy];
  }

  distanceFrom(point: Point): number {
    return min(pairs(this.upTo(this.length)), ([from, to]) => distanceToSegment(point, from, to)) ?? Infinity;
  }

  /** The path from the start to this many pixels along. */
  upTo(reach: number): Point[] {
    const path: Point[] = [];
    for (const mark of this.marks) {
      const [x, y] = this.at(Math.min(mark, reach));
      path.push([x, y]);
      if (mark >= reach) break;
    }
    return path;
  }
}
