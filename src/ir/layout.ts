import { linearConstant, linearize, sameLinear, scaleLinear, scalarsOfLinear, type Linear } from "./linear.ts";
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

const samePin = (a: Pin, b: Pin): boolean =>
  a.axis.size === b.axis.size &&
  a.axis.stride === b.axis.stride &&
  a.axis.block === b.axis.block &&
  sameLinear(a.position, b.position);

/** Whether every rank of `inner` is known to be in `outer`. */
export const contains = (outer: Home, inner: Home): boolean =>
  outer.every((pin) => inner.some((other) => samePin(pin, other)));

export const scalarsOfHome = (home: Home): ScalarVariable[] =>
  home.flatMap(({ position }) => scalarsOfLinear(position));
