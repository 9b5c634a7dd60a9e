import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Term, Triplet, View } from "../../../ir/unit.ts";
import { isInteger } from "../../../ir/value.ts";
import { bound, cast, countOf, lastOf, minus, numberOf, ONE, plus, times } from "../../terms.ts";
import type { Applied, Argument, Expression, Range } from "../syntax/tree.ts";
import { access, cheapened, lengthOf, offsetOf, scalar, type Operand } from "./operand.ts";
import { pure } from "./routines.ts";
import type { Scope } from "./scope.ts";
import type { ArraySymbol, ScalarSymbol } from "./symbols.ts";
import { nameOfType, text } from "./types.ts";

export function scalarVariable(variable: ScalarSymbol, span: Span): Operand {
  const { type, length, place } = variable;
  return { type, length, shape: [], variable, at: () => (place.kind === "access" ? { ...place, span } : place) };
}

export const lowerOf = (array: ArraySymbol, d: number, span: Span): Term =>
  array.bounds[d]?.lower ?? bound("lower", array.handle, d, span);

export function extentOf(array: ArraySymbol, d: number, span: Span): Term {
  const { lower, upper } = array.bounds[d] ?? {};
  return lower && upper ? countOf(lower, upper) : bound("extent", array.handle, d, span);
}

export function wholeArray(array: ArraySymbol, span: Span): Operand {
  const all = Array.from({ length: array.rank }, (_, d) => tripletOf(array, d, span));
  const shape = all.map((_, d) => extentOf(array, d, span));
  return { ...section(array, all, span), shape, view: array.handle };
}

/** An element or a section. */
export function subscripted(scope: Scope, array: ArraySymbol, { arguments: given, span }: Applied): Operand {
  const { name } = array.handle;
  // A part of `p(i)%v(k)` that has no subscripts is taken whole.
  const ranks = given[0]?.depth === undefined ? undefined : array.ranks;
  const completed = ranks?.map((rank, depth): readonly Argument[] => {
    const own = given.filter((subscript) => subscript.depth === depth);
    if (rank === 0 && own.length > 0 && array.type === "text") {
      refuse("unsupported", "a substring of a component of an array is not supported; copy the string first", span);
    }
    return own.length > 0 ? own : Array.from({ length: rank }, () => ({ value: { kind: "range", span } }));
  });
  const list = completed?.toReversed().flat() ?? given;
  if (list.length !== array.rank || list.some(({ keyword }) => keyword)) {
    refuse("type", `${name} takes ${array.rank} subscript${array.rank === 1 ? "" : "s"}, not ${list.length}`, span);
  }
  const subscripts = list.map(({ value }, d): Subscript => {
    if (value.kind !== "range") return singleOrVector(scope, value);
    if (!value.last && array.assumedSize && d === array.rank - 1) {
      refuse("type", `the last upper bound of the assumed-size array ${name} must be given`, value.span);
    }
    const all = tripletOf(array, d, span);
    const [first, last, step] = [value.first, value.last, value.step].map((part) => part && scope.index(part));
    if (step && numberOf(step) === 0) refuse("type", "the step of a section cannot be zero", value.span);
    return { kind: "triplet", first: first ?? all.first, last: last ?? all.last, step: step ?? ONE };
  });
  return section(array, subscripts, span);
}

type Subscript = Term | Triplet | { readonly kind: "vector"; readonly vector: Operand };

function singleOrVector(scope: Scope, expression: Expression): Subscript {
  const operand = scope.operand(expression);
  if (!isInteger(operand.type) || operand.shape.length > 1) {
    const found = isInteger(operand.type) ? "an array of several dimensions" : nameOfType(operand.type);
    refuse("type", `a subscript must be an integer, but this is ${found}`, expression.span);
  }
  return operand.shape.length === 0 ? operand.at([]) : { kind: "vector", vector: cheapened(scope.build, operand) };
}

function tripletOf(array: ArraySymbol, d: number, span: Span): Triplet {
  const first = lowerOf(array, d, span);
  return { kind: "triplet", first, last: lastOf(first, extentOf(array, d, span)), step: ONE };
}

function section(variable: ArraySymbol, subscripts: readonly Subscript[], span: Span): Operand {
  const { handle, type, length } = variable;
  const ranges = subscripts.filter((subscript) => subscript.kind === "triplet" || subscript.kind === "vector");
  const even = subscripts.filter((subscript) => subscript.kind !== "vector");
  const view: View = { kind: "section", of: handle, subscripts: even, span };
  return {
    type,
    length,
    variable,
    shape: ranges.map((range) =>
      range.kind === "vector" ? range.vector.shape[0] : countOf(range.first, range.last, range.step),
    ),
    origins: ranges.map((range) => (range.kind === "triplet" && numberOf(range.step) === 1 ? range.first : ONE)),
    like: handle,
    view: ranges.length > 0 && even.length === subscripts.length ? view : undefined,
    at(positions) {
      let next = 0;
      const terms = subscripts.map((subscript) => {
        if (subscript.kind === "vector") return subscript.vector.at([positions[next++]]);
        return subscript.kind === "triplet"
          ? plus(subscript.first, times(subscript.step, positions[next++]))
          : subscript;
      });
      return knownValue(variable, terms, span) ?? access(handle, type, terms, span);
    },
  };
}

function knownValue(array: ArraySymbol, subscripts: readonly Term[], span: Span): Term | undefined {
  if (!array.values) return undefined;
  const shape = subscripts.map((_, d) => extentOf(array, d, span));
  const positions = subscripts.map((subscript, d) => minus(cast(subscript, "int32"), lowerOf(array, d, span)));
  const inside = positions.every(
    (position, d) => (numberOf(position) ?? -1) >= 0 && (numberOf(position) ?? 0) < (numberOf(shape[d]) ?? 0),
  );
  return inside ? array.values[numberOf(offsetOf(positions, shape)) ?? -1] : undefined;
}

/** The range of `s(first:last)`, if the expression has that form. */
export function rangeOf({ arguments: list }: Applied): Range | undefined {
  return list.length === 1 && list[0].value.kind === "range" ? list[0].value : undefined;
}

export function substringBounds(scope: Scope, whole: Operand, { first, last, step, span }: Range): [Term, Term] {
  if (whole.type !== "text" || step) refuse("type", "only an array or a string can have a range after it", span);
  if (whole.shape.length > 0) refuse("unsupported", "a substring of a whole array is not supported; use a loop", span);
  return [first ? scope.index(first) : ONE, last ? scope.index(last) : lengthOf(scope.build, whole)];
}

export function substring(scope: Scope, whole: Operand, range: Range): Operand {
  const [first, last] = substringBounds(scope, whole, range);
  const [value, from, to] = [whole.at([]), numberOf(first) ?? 0, numberOf(last) ?? Infinity];
  if (value.kind === "constant" && from >= 1 && to <= String(value.value).length) {
    return {
      ...scalar(text(String(value.value).slice(from - 1, Math.max(to, 0)))),
      length: constant(Math.max(to - from + 1, 0)),
    };
  }
  return scalar(scope.build.call(pure("substring"), "text", value, first, last));
}
