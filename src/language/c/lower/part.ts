import type { Span } from "../../../ir/diagnostic.ts";
import { read } from "../../../ir/expression.ts";
import type { ScalarRead } from "../../../ir/program.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Access, Bounds, ElementType, Handle, Load, Term, View } from "../../../ir/unit.ts";
import { apply, cast, numberOf, ZERO } from "../../terms.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { boundsOf, elementsIn, isHeld, long, product, type Cell } from "./layout.ts";
import type { Part } from "./operand.ts";

const OPEN: Bounds = { lower: ZERO };

export const nullPart = ({ element }: Cell): Part =>
  isHeld(element) ? { kind: "held", address: long(0) } : { kind: "view", view: NULL };

const shaped = (of: View, cell: Cell, dimensions: readonly Bounds[], span: Span): View => ({
  kind: "reshape",
  of,
  type: cell.element as ElementType,
  dimensions,
  span,
});

/** The view as an array of cells. A fragment's array has rows of no stated length, and keeps the shape that it is given. */
function rows(cx: Lowering, of: View, cell: Cell, outer: Bounds, span: Span): View {
  if (cell.dimensions.some(({ length }) => !length)) return of;
  return shaped(of, cell, [outer, ...cell.dimensions.map((array) => boundsOf(cx, array))], span);
}

/** The scalar or pointer that a cell starts with. */
function firstOf(part: Part, cell: Cell, span: Span): ScalarRead | Access | Handle | Load {
  if (part.kind === "held" || isHeld(cell.element)) throw new Error("the library's objects are in no array");
  if (part.kind === "slot") return part.slot.kind === "scalar" ? read(part.slot) : part.slot;
  const [of, subscripts] =
    part.kind === "view"
      ? [shaped(part.view, cell, [OPEN], span), []]
      : [part.of, [...part.subscripts, ...cell.dimensions.map(() => ZERO)]];
  if (cell.element === "pointer") return { kind: "load", of, subscripts, span };
  return { kind: "access", type: cell.element, of, subscripts, span };
}

/** What a variable that points at the part holds. */
export function addressOf(part: Part, cell: Cell, span: Span): Term | View {
  if (part.kind === "held") return part.address;
  if (part.kind === "view") return part.view;
  if (part.kind === "element" && part.subscripts.every((subscript) => numberOf(subscript) === 0)) return part.of;
  return { kind: "address", of: firstOf(part, cell, span) };
}

/** Forgets the rows of the array that a part is in, since a pointer may walk on from one into the next. */
export function loosened(part: Part, cell: Cell, span: Span): Part {
  if (part.kind !== "element" || part.subscripts.length === 1) return part;
  return { kind: "view", view: addressOf(part, cell, span) as View };
}

/** The first element of an array. */
export function entered(cx: Lowering, part: Part, cell: Cell, span: Span): Part {
  if (part.kind === "element") return { ...part, subscripts: [...part.subscripts, ZERO] };
  if (part.kind !== "view") return part;
  const [outer, ...inner] = cell.dimensions;
  const of = rows(cx, part.view, { ...cell, dimensions: inner }, outer.length ? boundsOf(cx, outer) : OPEN, span);
  return { kind: "element", of, subscripts: [ZERO] };
}

/** The same cell of the object that lies `count` objects further on. */
export function moved(cx: Lowering, part: Part, cell: Cell, count: Term): Part {
  if (part.kind === "held") return { kind: "held", address: sum(part.address, product(count, elementsIn(cx, cell))) };
  if (part.kind === "element") {
    return { ...part, subscripts: part.subscripts.with(-1, sum(part.subscripts[part.subscripts.length - 1], count)) };
  }
  return {
    kind: "element",
    of: rows(cx, addressOf(part, cell, cx.span) as View, cell, OPEN, cx.span),
    subscripts: [count],
  };
}

function sum(a: Term, b: Term): Term {
  if (numberOf(a) === 0) return b;
  const type = a.type === "int32" && b.type === "int32" ? "int32" : "int64";
  return apply("add", type, cast(a, type), cast(b, type));
}

/** What a cell without dimensions holds: a number, a number known to the library, or a view. */
export function contentOf(cx: Lowering, part: Part, cell: Cell, span: Span): Term | View {
  if (part.kind !== "held") return firstOf(part, cell, span);
  const address = cast(part.address, "int64");
  if (cell.element === "character") return cx.call(routine("character", STRINGS, []), "int8", address);
  return cell.element === "argument" ? cx.call(routine("argv"), "int64", address) : readOnly(cx, span);
}

export function put(cx: Lowering, part: Part, cell: Cell, content: Term | View, span: Span): void {
  if (part.kind === "held") {
    if (cell.element !== "character") readOnly(cx, span);
    cx.emit({ kind: "call", routine: routine("setCharacter", STRINGS), operands: [part.address, content as Term] });
    return;
  }
  const first = firstOf(part, cell, span);
  if (first.kind === "handle" || first.kind === "load")
    cx.emit({ kind: "point", target: first, value: content as View });
  else cx.emit({ kind: "assign", target: first, value: cast(content as Term, first.type) });
}

const readOnly = (cx: Lowering, span: Span): never =>
  cx.fail("unsupported", "changing argv or copying a FILE is not supported; use a pointer of your own", span);
