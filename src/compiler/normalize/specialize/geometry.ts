import { extentOf, storageOrder } from "../../../ir/array.ts";
import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Dimension, Expression, Program } from "../../../ir/program.ts";
import { countOf, difference, numberOf, ONE, product, sum, ZERO } from "../fold.ts";
import { promised } from "../promise.ts";
import { Storage } from "../storage.ts";
import { OPEN, type Pointer, type PointerAxis } from "./pointer.ts";

export interface Range {
  readonly first: Expression;
  readonly last: Expression;
  readonly step: Expression;
}

export interface Shape {
  readonly lower: Expression;
  readonly extent: Expression;
}

const sameNumber = (a: Expression, b: Expression): boolean => numberOf(a) !== undefined && numberOf(a) === numberOf(b);

/** Derives views from views, in one language's storage order. */
export class Geometry {
  constructor(readonly language: Program["language"]) {}

  /** Reverses a list in C, so that it goes from source order to fastest first, or back. */
  private turned<T>(list: readonly T[]): T[] {
    return this.language === "c" ? list.toReversed() : [...list];
  }

  /** Axes without gaps. */
  packed(shape: readonly Shape[]): PointerAxis[] {
    let stride: Expression = ONE;
    const axes = this.turned(shape.map((bounds, dimension) => ({ ...bounds, dimension }))).map((bounds) => {
      const axis = { ...bounds, stride, step: ONE };
      stride = product(stride, bounds.extent);
      return axis;
    });
    return this.turned(axes);
  }

  /** The view from an element onwards. */
  at(pointer: Pointer, subscripts: readonly Expression[], span: Span): Pointer {
    if (subscripts.length === 0 || pointer.targets.length === 0) return pointer;
    if (subscripts.length !== pointer.axes.length) {
      refuse("type", `this array has ${pointer.axes.length} dimensions here, not ${subscripts.length}`, span);
    }
    const slowest = this.turned(pointer.axes).at(-1);
    const origin = pointer.origin && [...pointer.origin];
    let { offset } = pointer;
    pointer.axes.forEach((axis, d) => {
      const index = difference(subscripts[d], axis.lower);
      const extent = axis === slowest ? undefined : numberOf(axis.extent);
      offset = sum(offset, product(axis.stride, extent ? promised(index, extent, span) : index));
      if (!origin) return;
      const start = origin[axis.dimension];
      const direct = sameNumber(start, axis.lower) && numberOf(axis.step) === 1;
      origin[axis.dimension] = direct ? subscripts[d] : sum(start, product(axis.step, index));
    });
    // Between gaps, the way to the next element has to be remembered, but it is exact only along a single axis.
    const axes = pointer.scattered && pointer.axes.length === 1 ? pointer.axes : [];
    return { ...pointer, offset, origin, axes };
  }

  section(pointer: Pointer, subscripts: readonly (Expression | Range)[], span: Span): Pointer {
    const firsts = subscripts.map((subscript) => ("first" in subscript ? subscript.first : subscript));
    const start = this.at(pointer, firsts, span);
    const parts = pointer.axes.map((axis, d) => {
      const subscript = subscripts[d];
      if (!("first" in subscript)) return { whole: false };
      const { first, last, step } = subscript;
      const extent = countOf(first, last, step);
      const lower = this.language === "c" ? ZERO : ONE;
      const kept = { ...axis, lower, extent, stride: product(axis.stride, step), step: product(axis.step, step) };
      return { kept, dense: numberOf(step) === 1, whole: sameNumber(extent, axis.extent) };
    });
    const ordered = this.turned(parts);
    const slowest = ordered.findLastIndex(({ kept }) => kept);
    const packed = ordered.every(({ dense, whole }, d) => d > slowest || (dense && (whole || d === slowest)));
    return { ...start, axes: parts.flatMap(({ kept }) => kept ?? []), scattered: pointer.scattered || !packed };
  }

  /** Nothing if gaps keep the elements from taking the shape where they are. */
  reshape(pointer: Pointer, shape: readonly Shape[]): Pointer | undefined {
    if (pointer.scattered && shape.length > 0) {
      const [wanted, given] = [this.turned(shape), this.turned(pointer.axes)];
      const conforms = (bounds: Shape, d: number): boolean =>
        d === given.length - 1 || sameNumber(bounds.extent, given[d].extent);
      if (wanted.length !== given.length || !wanted.every(conforms)) return undefined;
      return { ...pointer, axes: pointer.axes.map((axis, d) => ({ ...axis, ...shape[d] })) };
    }
    const axes = this.packed(shape);
    const dimensions = this.alongDimensions(pointer, this.turned(shape));
    if (!dimensions) return { ...pointer, axes, origin: undefined };
    return { ...pointer, axes: axes.map((axis, d) => ({ ...axis, dimension: dimensions[d] })) };
  }

  /** The target's dimension for each of a shape's, if no axis can run over the end of its dimension into the next. */
  private alongDimensions(
    { targets: [target], origin }: Pointer,
    fastestFirst: readonly Shape[],
  ): number[] | undefined {
    if (!origin || !(target instanceof Storage) || fastestFirst.length > origin.length) return undefined;
    if (origin.length === 1) return [0];
    const { dimensions } = target;
    if (!dimensions) return undefined;
    const order = storageOrder({ dimensions }, this.language);
    const fits = ({ extent }: Shape, d: number): boolean => {
      const dimension: Dimension = dimensions[order[d]];
      const [start, length] = [numberOf(origin[order[d]]), numberOf(extent)];
      if (d < fastestFirst.length - 1) return start === dimension.lower && length === extentOf(dimension);
      if (d === order.length - 1) return true;
      // Old programs declare a dummy of any length as `x(1)`.
      return start !== undefined && length !== undefined && length > 1 && start + length - 1 <= dimension.upper;
    };
    return fastestFirst.every(fits) ? this.turned(order.slice(0, fastestFirst.length)) : undefined;
  }
}

export function shapeOf(lower: Expression, upper?: Expression): Shape {
  return { lower, extent: upper ? countOf(lower, upper) : OPEN };
}
