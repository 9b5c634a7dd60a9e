import {
  isHarmlessLinear,
  addLinear,
  linearConstant,
  linearize,
  scaleLinear,
  scalarsOfLinear,
  type Linear,
} from "./linear.ts";
import type { Element, Format, ScalarVariable } from "./program.ts";

/** An axis of a grid of ranks, along which positions from 0 are dealt out in blocks, round and round. */
export interface GridAxis {
  readonly size: number;
  /** How far apart the ranks of neighbours along it are. */
  readonly stride: number;
  readonly block: number;
}

/** An element's position along the axis is scale × subscript + offset. A scale of 0 fixes it. */
export interface LayoutAxis extends GridAxis {
  readonly dimension: number;
  readonly scale: number;
  readonly offset: number;
  readonly format: Format;
}

export interface Layout {
  /** An array is replicated along any grid axis that is not listed, so with none it is on every rank. */
  readonly axes: readonly LayoutAxis[];
  readonly grid: readonly number[];
  /** As a directive would put it, such as "(*, BLOCK)". */
  readonly text: string;
  /** A work array that no rank owns: whoever reads an element has computed it. */
  readonly private?: boolean;
}

/** The ranks whose coordinate along an axis is that of a position. */
export interface Pin {
  readonly axis: GridAxis;
  readonly position: Linear;
}

/** The ranks that satisfy every pin. */
export type Home = readonly Pin[];

export const coordinateOf = (position: number, { block, size }: GridAxis): number =>
  ((Math.floor(position / block) % size) + size) % size;

export const coordinateOfRank = (rank: number, { stride, size }: GridAxis): number => Math.floor(rank / stride) % size;

/** A fixed position is kept as a coordinate, so that equal homes look alike. */
export function pinAt({ size, stride, block }: GridAxis, position: Linear): Pin {
  const axis = { size, stride, block };
  if (position.terms.length > 0) return { axis, position };
  return { axis: { size, stride, block: 1 }, position: linearConstant(coordinateOf(position.constant, axis)) };
}

export function firstRank(ranks: number): Home {
  return ranks > 1 ? [pinAt({ size: ranks, stride: 1, block: 1 }, linearConstant(0))] : [];
}

export function ownersOf({ subscripts }: Element, { axes }: Layout): Home {
  return axes.map((axis) => {
    const subscript = axis.scale === 0 ? linearConstant(0) : linearize(subscripts[axis.dimension]);
    return pinAt(axis, scaleLinear(subscript, axis.scale, axis.offset));
  });
}

/** The lowest rank among the owners of the element with these subscripts. */
export function firstOwner(subscripts: readonly number[], { axes }: Layout): number {
  const position = ({ dimension, scale, offset }: LayoutAxis): number =>
    (scale && scale * subscripts[dimension]) + offset;
  return axes.reduce((rank, axis) => rank + axis.stride * coordinateOf(position(axis), axis), 0);
}

/** Whether every rank of `inner` is known to be in `outer`. */
export const contains = (outer: Home, inner: Home): boolean => outer.every((pin) => gapTo(pin, inner) === 0);

export const scalarsOfHome = (home: Home): ScalarVariable[] =>
  home.flatMap(({ position }) => scalarsOfLinear(position));

/** Whether its ranks can be worked out ahead of the statement, without reading an array. */
export const isHarmlessHome = (home: Home): boolean => home.every(({ position }) => isHarmlessLinear(position));

export const sameAxis = (a: GridAxis, b: GridAxis): boolean => a.size === b.size && a.stride === b.stride;

/** How far a home's pin on the same axis is from this pin, if always equally far. */
export function gapTo(pin: Pin, home: Home): number | undefined {
  const twin = home.find(({ axis }) => sameAxis(axis, pin.axis) && axis.block === pin.axis.block);
  const gap = twin && addLinear(twin.position, pin.position, -1);
  return gap?.terms.length === 0 ? gap.constant : undefined;
}

/** The layout in which each element is only at the first of its replicas. It is `layout` itself if there are none. */
export function withOneOwner(layout: Layout, ranks: number): Layout {
  const grid = layout.grid.length > 0 ? layout.grid : [ranks];
  const fixed = grid.flatMap((size, d): LayoutAxis[] => {
    const stride = grid.slice(0, d).reduce((product, side) => product * side, 1);
    const isFree = size > 1 && !layout.axes.some((axis) => axis.stride === stride);
    return isFree ? [{ size, stride, block: 1, dimension: 0, scale: 0, offset: 0, format: { kind: "block" } }] : [];
  });
  return fixed.length > 0
    ? { ...layout, axes: [...layout.axes, ...fixed].sort((a, b) => a.stride - b.stride) }
    : layout;
}
