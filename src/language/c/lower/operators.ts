import type { Operator } from "../../../ir/operators.ts";
import { not } from "../../../ir/unit-builders.ts";
import type { ElementType, Term, View } from "../../../ir/unit.ts";
import { isFloat } from "../../../ir/value.ts";
import { apply, cast } from "../../terms.ts";
import { common, promoted } from "../types.ts";
import type { Lowering } from "./context.ts";
import { contentsOf, converted, loaded, termOf, truthOf } from "./conversion.ts";
import { cellsOf, elementsIn, long, quotient } from "./layout.ts";
import { advanced } from "./member.ts";
import { numeric, type Operand, type Pointer } from "./operand.ts";
import { loosened } from "./part.ts";

const ARITHMETIC: Record<string, Operator> = { "+": "add", "-": "subtract", "*": "multiply", "/": "divide" };
const ON_INTEGERS: Record<string, Operator> = { "%": "remainder", "&": "bitAnd", "|": "bitOr", "^": "bitXor" };
const SHIFTS: Record<string, Operator> = { "<<": "shiftLeft", ">>": "shiftRight" };
const COMPARISONS: Record<string, Operator> = {
  "==": "equal",
  "!=": "notEqual",
  "<": "less",
  "<=": "lessOrEqual",
  ">": "greater",
  ">=": "greaterOrEqual",
};

export const isBinary = (mark: string): boolean =>
  [ARITHMETIC, ON_INTEGERS, SHIFTS, COMPARISONS].some((table) => mark in table);

export function integerOf(cx: Lowering, operand: Operand, use: string): Term {
  const term = termOf(cx, operand, use);
  if (isFloat(term.type)) cx.fail("type", `${use} needs an integer, not a floating-point number`);
  return cast(term, promoted(term.type));
}

export function unary(cx: Lowering, mark: string, operand: Operand): Operand {
  if (mark === "!") return numeric(apply("not", "bool", truthOf(cx, operand)));
  const given = (mark === "~" ? integerOf : termOf)(cx, operand, `'${mark}'`);
  const term = cast(given, promoted(given.type));
  return numeric(mark === "+" ? term : apply(mark === "-" ? "negate" : "bitNot", term.type, term));
}

export function binary(cx: Lowering, mark: string, first: Operand, second: Operand): Operand {
  const [left, right] = [loaded(cx, first), loaded(cx, second)];
  if (mark === "+" || mark === "-" || mark in COMPARISONS) {
    if (left.kind === "pointer") return withPointer(cx, mark, left, right);
    if (right.kind === "pointer" && mark === "+") return withPointer(cx, mark, right, left);
    if (right.kind === "pointer") return binary(cx, mark, converted(cx, left, right.type), right);
  }
  const operandOf = mark in ON_INTEGERS || mark in SHIFTS ? integerOf : termOf;
  const [a, b] = [operandOf(cx, left, `'${mark}'`), operandOf(cx, right, `'${mark}'`)];
  if (mark in SHIFTS) return numeric(apply(SHIFTS[mark], a.type, a, b));
  const type = common(a.type, b.type);
  const operator = ARITHMETIC[mark] ?? ON_INTEGERS[mark] ?? COMPARISONS[mark];
  return numeric(apply(operator, mark in COMPARISONS ? "bool" : type, cast(a, type), cast(b, type)));
}

export function loose(cx: Lowering, pointer: Pointer): Pointer {
  const cells = cellsOf(cx, pointer.type.to);
  return { ...pointer, parts: pointer.parts.map((part, i) => loosened(part, cells[i], cx.span)) };
}

function withPointer(cx: Lowering, mark: string, pointer: Pointer, other: Operand): Operand {
  if (mark === "+" || (mark === "-" && other.kind !== "pointer")) {
    const count = integerOf(cx, other, "the offset of a pointer");
    const signed = count.type === "int32" ? count : cast(count, "int64");
    return advanced(cx, loose(cx, pointer), mark === "+" ? count : apply("negate", signed.type, signed));
  }
  if (pointer.type.to.kind === "void" && other.kind === "pointer" && other.type.to.kind !== "void") {
    return withPointer(cx, mark, converted(cx, pointer, other.type) as Pointer, other);
  }
  const [[left], [right]] = [pointer, converted(cx, other, pointer.type) as Pointer].map((side) =>
    contentsOf(cx, side),
  );
  const views = pointer.parts[0].kind !== "held" && { left: left as View, right: right as View, span: cx.span };
  if (views && (mark === "==" || mark === "!=")) {
    const same: Term = { kind: "same", type: "bool", ...views };
    return numeric(mark === "==" ? same : not(same));
  }
  const [cell] = cellsOf(cx, pointer.type.to);
  const apart: Term = views
    ? { kind: "distance", type: "int64", unit: cell.element as ElementType, ...views }
    : apply("subtract", "int64", left as Term, right as Term);
  if (mark === "-") return numeric(quotient(apart, elementsIn(cx, cell)));
  return numeric(apply(COMPARISONS[mark], "bool", apart, long(0)));
}
