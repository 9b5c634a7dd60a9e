import { extent } from "d3";

export type Point = readonly [x: number, y: number];

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Cable {
  readonly points: readonly Point[];
  /** From 0 to 1: how boldly it is drawn, so that the links that show the structure come forward. */
  readonly weight: number;
  readonly dashed?: boolean;
}

/** Where a topology's vertices and cables go in a frame, in pixels from its top left corner. */
export interface Layout {
  readonly positions: readonly Point[];
  /** Of a node. */
  readonly radius: number;
  /** The way from a vertex to a neighbour with a higher number. A cable that `wraps` closes a ring of a torus. */
  cable(low: number, high: number, wraps: boolean): Cable;
}

export const LARGEST_RADIUS = 14;

/** The radius of nodes this far apart. Small nodes take more of the room, since their links matter less. */
export function radiusFor(spacing: number): number {
  return Math.min(LARGEST_RADIUS, spacing * 0.42, 1 + spacing * 0.25);
}

/** Scales points of the unit square to a size. */
export function stretch(points: readonly Point[], { width, height }: Size): Point[] {
  return points.map(([x, y]) => [x * width, y * height]);
}

/** Moves points as one to the middle of a frame. */
export function centre(points: readonly Point[], frame: Size): Point[] {
  const [dx, dy] = [frame.width, frame.height].map((length, axis) => {
    const [least = 0, most = 0] = extent(points, (point) => point[axis]);
    return (length - least - most) / 2;
  });
  return points.map(([x, y]) => [x + dx, y + dy]);
}

/** A copy of a motif at each of the given offsets, one after the other. */
export function repeat(motif: readonly Point[], offsets: readonly Point[]): Point[] {
  return offsets.flatMap(([dx, dy]) => motif.map(([x, y]): Point => [x + dx, y + dy]));
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

export function distanceToSegment([x, y]: Point, from: Point, to: Point): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const along = Math.min(Math.max(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.hypot(from[0] + along * dx - x, from[1] + along * dy - y);
}
