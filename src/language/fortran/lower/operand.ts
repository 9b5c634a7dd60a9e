import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Access, Handle, Term, View } from "../../../ir/unit.ts";
import type { ValueType } from "../../../ir/value.ts";
import { apply, lastOf, linearOf, minus, numberOf, ONE, plus, times, ZERO } from "../../terms.ts";
import type { Builder } from "./builder.ts";
import { pure, printing } from "./routines.ts";
import type { ArraySymbol, ScalarSymbol, Type } from "./symbols.ts";
import { text } from "./types.ts";

/** An expression of any rank, whose elements are computed only where they are asked for. */
export interface Operand extends Type {
  /** The extents, which may be negative where they are empty. */
  readonly shape: readonly Term[];
  /** The element at positions that count from 0. May emit actions that the term needs. */
  at(positions: readonly Term[]): Term;
  /** Where a loop over each dimension should start, for its index to be a subscript. */
  readonly origins?: readonly Term[];
  /** An array in the expression, whose layout suits a temporary. */
  readonly like?: View;
  /** Set where the expression is a variable, so that `at` gives something that can be assigned. */
  readonly variable?: ScalarSymbol | ArraySymbol;
  /** The elements where they lie, if they lie at even strides. */
  readonly view?: View;
}

/** Longer lists of values are put in an array instead of being chosen among. */
const CHOICE_LIMIT = 8;
const CONSTANTS_LIMIT = 10_000;

export const scalar = (term: Term): Operand => ({ type: term.type, shape: [], at: () => term });

export const isWhole = ({ variable, view }: Operand): boolean => variable?.kind === "array" && view === variable.handle;

export const clamped = (extent: Term): Term => (extent.kind === "bound" ? extent : apply("max", "int32", extent, ZERO));

export const sizeOf = (shape: readonly Term[]): Term => shape.map(clamped).reduce(times, ONE);

export const elementOf = (operand: Operand, positions: readonly Term[]): Term =>
  operand.at(operand.shape.length > 0 ? positions : []);

/** The place of an element in storage order. */
export function offsetOf(positions: readonly Term[], shape: readonly Term[]): Term {
  return positions.reduceRight((offset, position, d) => plus(position, times(shape[d], offset)), ZERO);
}

export function positionsOf(offset: Term, shape: readonly Term[]): Term[] {
  let rest = offset;
  return shape.map((extent, d) => {
    const position = d === shape.length - 1 ? rest : apply("remainder", "int32", rest, extent);
    rest = apply("divide", "int32", rest, extent);
    return position;
  });
}

/** Combines operands element by element. A scalar goes with every element. */
export function elementwise(
  build: Builder,
  operands: readonly Operand[],
  type: ValueType,
  compute: (...terms: Term[]) => Term,
  span: Span,
): Operand {
  const at = (positions: readonly Term[]): Term => compute(...operands.map((operand) => elementOf(operand, positions)));
  const arrays = operands.filter(({ shape }) => shape.length > 0);
  if (arrays.length === 0) return scalar(at([]));
  for (const other of arrays.slice(1)) requireConformance(build, arrays[0].shape, other.shape, span);
  const { shape, origins, like } = arrays.find((array) => array.like) ?? arrays[0];
  return { type, shape, origins, like, at };
}

/** Shapes that differ are refused now if they are constants, or in the run if they are those of whole arrays. */
export function requireConformance(build: Builder, a: readonly Term[], b: readonly Term[], span: Span): void {
  if (a.length !== b.length) refuse("type", `an array of rank ${a.length} meets one of rank ${b.length}`, span);
  a.forEach((extent, d) => {
    const [left, right] = [clamped(extent), clamped(b[d])];
    const [m, n] = [numberOf(left), numberOf(right)];
    const message = `the two arrays differ in extent along dimension ${d + 1}`;
    if (m !== undefined && n !== undefined && m !== n) refuse("type", `${message}: ${m} and ${n}`, span);
    const gap = minus(extent, b[d]);
    if (numberOf(gap) === 0 || linearOf(gap).parts.some(({ term }) => term.kind !== "bound")) return;
    build.when(apply("notEqual", "bool", left, right), () => build.perform(printing("fail", "output"), text(message)));
  });
}

/** Emits loops over every element, with the first dimension innermost. */
export function forEachPosition(
  build: Builder,
  { shape, origins }: Pick<Operand, "shape" | "origins">,
  body: (positions: readonly Term[]) => void,
): void {
  const nest = (inner: readonly Term[]): void => {
    const d = shape.length - inner.length - 1;
    if (d < 0) return body(inner);
    const [index, origin] = [build.temporary("int32", `i${d + 1}`), origins?.[d] ?? ONE];
    build.loop(index.variable, [origin, lastOf(origin, shape[d])], () => nest([minus(index, origin), ...inner]));
  };
  nest([]);
}

export function access(of: Handle, type: ValueType, subscripts: readonly Term[], span: Span): Access {
  return { kind: "access", type, of, subscripts, span };
}

/** A new array of the operand's type and shape, with nothing in it. */
export function temporaryFor(
  build: Builder,
  { type, length, shape, origins, like }: Omit<Operand, "at">,
): Omit<Operand, "at"> & { at(positions: readonly Term[]): Access } {
  const [handle, { span }] = [build.temporaryHandle(), build];
  const lowers = shape.map((_, d) => origins?.[d] ?? ONE);
  const dimensions = shape.map((extent, d) => ({ lower: lowers[d], upper: lastOf(lowers[d], extent) }));
  build.emit({ kind: "allocate", target: handle, type, dimensions, like });
  const at = (positions: readonly Term[]): Access =>
    access(
      handle,
      type,
      positions.map((position, d) => plus(lowers[d], position)),
      span,
    );
  return { type, length, shape, origins, like: handle, view: handle, at };
}

/** Computes every element now. */
export function materialize(build: Builder, operand: Operand): Operand {
  const temporary = temporaryFor(build, operand);
  forEachPosition(build, operand, (positions) => build.assign(temporary.at(positions), operand.at(positions)));
  return temporary;
}

/** The operand in a form whose elements can be read again and again, or not at all, at no cost. */
export function cheapened(build: Builder, operand: Operand): Operand {
  const { actions } = build.probe(() => operand.at(operand.shape.map(() => build.temporary("int32"))));
  return actions.length > 0 ? materialize(build, operand) : operand;
}

/** An array of one dimension that holds the terms. */
export function listOf(build: Builder, terms: readonly Term[], type: ValueType): Operand {
  const shape = [constant(terms.length)];
  const stored = terms.length > CHOICE_LIMIT || terms.length === 0 ? temporaryFor(build, { type, shape }) : undefined;
  if (stored) terms.forEach((term, i) => build.assign(stored.at([constant(i)]), term));
  const choose = (position: Term): Term =>
    terms.reduceRight((later, term, i) =>
      apply("select", type, apply("equal", "bool", position, constant(i)), term, later),
    );
  return {
    type,
    shape,
    at: ([position]) => terms[numberOf(position) ?? -1] ?? stored?.at([position]) ?? choose(position),
  };
}

/** Every element in storage order, if their number is a modest constant. */
export function elementsOf(operand: Operand): Term[] | undefined {
  const size = numberOf(sizeOf(operand.shape));
  if (size === undefined || size > CONSTANTS_LIMIT) return undefined;
  return Array.from({ length: size }, (_, i) => operand.at(positionsOf(constant(i), operand.shape)));
}

export function lengthOf(build: Builder, operand: Operand): Term {
  if (operand.length) return operand.length;
  const term = operand.at(operand.shape.map(() => ZERO));
  return term.kind === "constant" ? constant(String(term.value).length) : build.call(pure("length"), "int32", term);
}

/** A string cut or padded with blanks to a length. */
export function fitted(build: Builder, value: Term, length: Term): Term {
  const size = numberOf(length);
  if (value.kind !== "constant" || size === undefined || size > CONSTANTS_LIMIT)
    return build.call(pure("fit"), "text", value, length);
  return text(String(value.value).slice(0, size).padEnd(size));
}
