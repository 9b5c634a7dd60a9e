import { Refusal, type Span } from "../ir/diagnostic.ts";
import { constant, evaluate, operation } from "../ir/expression.ts";
import type { Operator } from "../ir/operators.ts";
import type { Constant } from "../ir/program.ts";
import type { Bound, Term, View } from "../ir/unit.ts";
import type { ValueType } from "../ir/value.ts";

export const [ZERO, ONE] = [constant(0), constant(1)];

/** An operation, or its value if its operands are constants and it does not fail. */
export function apply(operator: Operator, type: ValueType, ...operands: Term[]): Term {
  if (operands.every((operand): operand is Constant => operand.kind === "constant")) {
    try {
      return constant(
        evaluate(operation(operator, type, ...operands), () => 0),
        type,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return operation(operator, type, ...operands);
}

export const cast = (term: Term, type: ValueType): Term => (term.type === type ? term : apply("convert", type, term));

export const numberOf = (term: Term): number | undefined =>
  term.kind === "constant" && typeof term.value === "number" ? term.value : undefined;

export function bound(which: Bound["which"], of: View, dimension: number, span: Span): Term {
  return { kind: "bound", type: "int32", which, of, dimension, span };
}

/** The term and everything in it, outermost first. */
export function partsOf(term: Term): Term[] {
  const inner = term.kind === "operation" ? term.operands : term.kind === "access" ? term.subscripts : [];
  return [term, ...inner.flatMap(partsOf)];
}

/** A constant plus multiples of terms that are not sums. */
export interface Linear {
  offset: number;
  readonly parts: { readonly term: Term; scale: number }[];
}

export function linearOf(term: Term, scale = 1, sum: Linear = { offset: 0, parts: [] }): Linear {
  const value = numberOf(term);
  if (value !== undefined) {
    sum.offset += scale * value;
    return sum;
  }
  if (term.kind === "operation" && term.type === "int32") {
    const [left, right] = term.operands;
    if (term.operator === "negate") return linearOf(left, -scale, sum);
    if (term.operator === "add") return linearOf(right, scale, linearOf(left, scale, sum));
    if (term.operator === "subtract") return linearOf(right, -scale, linearOf(left, scale, sum));
    if (term.operator === "multiply") {
      const [first, second] = [numberOf(left), numberOf(right)];
      if (first !== undefined) return linearOf(right, scale * first, sum);
      if (second !== undefined) return linearOf(left, scale * second, sum);
    }
  }
  const like = sum.parts.find((part) => sameTerm(part.term, term));
  if (like) like.scale += scale;
  else sum.parts.push({ term, scale });
  return sum;
}

function termOf({ offset, parts }: Linear): Term {
  let sum: Term | undefined;
  const ordered = [...parts.filter(({ scale }) => scale > 0), ...parts.filter(({ scale }) => scale < 0)];
  for (const { term, scale } of ordered) {
    const multiple = Math.abs(scale) === 1 ? term : apply("multiply", "int32", constant(Math.abs(scale)), term);
    if (sum) sum = apply(scale > 0 ? "add" : "subtract", "int32", sum, multiple);
    else sum = scale > 0 ? multiple : apply("negate", "int32", multiple);
  }
  if (!sum) return constant(offset);
  return offset === 0 ? sum : apply(offset > 0 ? "add" : "subtract", "int32", sum, constant(Math.abs(offset)));
}

// Index arithmetic, in which like terms cancel.
export const plus = (a: Term, b: Term): Term => termOf(linearOf(b, 1, linearOf(a)));
export const minus = (a: Term, b: Term): Term => termOf(linearOf(b, -1, linearOf(a)));
export const times = (a: Term, b: Term): Term => termOf(linearOf(apply("multiply", "int32", a, b)));

export const lastOf = (first: Term, extent: Term): Term => minus(plus(first, extent), ONE);

/** The number of values from `first` to `last`; below zero for some empty ranges. */
export function countOf(first: Term, last: Term, step: Term = ONE): Term {
  const reach = plus(minus(last, first), step);
  return Math.abs(numberOf(step) ?? 0) === 1 ? times(reach, step) : apply("divide", "int32", reach, step);
}

function sameTerm(a: Term, b: Term): boolean {
  const sameList = (left: readonly Term[], right: readonly Term[]): boolean =>
    left.length === right.length && left.every((term, i) => sameTerm(term, right[i]));
  switch (a.kind) {
    case "constant":
      return b.kind === "constant" && a.value === b.value;
    case "scalar":
      return b.kind === "scalar" && a.variable === b.variable;
    case "bound":
      return b.kind === "bound" && a.which === b.which && a.of === b.of && a.dimension === b.dimension;
    case "access":
      return b.kind === "access" && a.of === b.of && sameList(a.subscripts, b.subscripts);
    case "operation":
      return b.kind === a.kind && a.operator === b.operator && a.type === b.type && sameList(a.operands, b.operands);
    default:
      return a === b;
  }
}
