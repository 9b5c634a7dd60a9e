import { read } from "../../../ir/expression.ts";
import type { ElementType, Handle } from "../../../ir/unit.ts";
import { describe, type Type } from "../types.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { loaded, store } from "./conversion.ts";
import { boundsOf, cellsOf, elementsIn, isHeld, type Cell } from "./layout.ts";
import type { Operand, Part, Place } from "./operand.ts";

/** Makes the variables and arrays of a new object. */
export function createObject(cx: Lowering, name: string, type: Type, temporary = true): Place {
  if (type.kind === "void" || (type.kind === "struct" && !type.fields)) {
    cx.fail("type", `${name} cannot have the incomplete type ${describe(type)}`);
  }
  const parts = cellsOf(cx, type).map((cell) => createCell(cx, name + cell.suffix, cell, temporary));
  return { kind: "place", type, parts, span: cx.span };
}

function createCell(cx: Lowering, name: string, cell: Cell, temporary: boolean): Part {
  const { element } = cell;
  const count = elementsIn(cx, cell);
  if (isHeld(element)) {
    if (cell.dimensions.length > 1 && !temporary) {
      cx.report.note("type", `the rows of ${name} are used as strings, so every rank keeps all of it`, cx.span);
    }
    const make = (): Part => {
      const result = cx.scalar(name, "int64", temporary);
      cx.emit({ kind: "call", routine: routine("buffer", STRINGS), operands: [count], result });
      return { kind: "held", address: read(result) };
    };
    return count.kind === "constant" ? cx.into(cx.frame.prologue, make) : make();
  }
  if (cell.dimensions.length === 0) {
    return {
      kind: "slot",
      slot: element === "pointer" ? cx.handle(name, temporary) : cx.scalar(name, element, temporary),
    };
  }
  const of = cx.handle(name, temporary);
  const allocate = (): void => allocateCell(cx, of, cell, element);
  if (count.kind === "constant") cx.into(cx.frame.prologue, allocate);
  else allocate();
  return { kind: "element", of, subscripts: [] };
}

function allocateCell(cx: Lowering, target: Handle, cell: Cell, type: ElementType): void {
  cx.emit({ kind: "allocate", target, type, dimensions: cell.dimensions.map((array) => boundsOf(cx, array)) });
}

/** A value as it is now, safe from what is assigned later. */
export function snapshot(cx: Lowering, name: string, operand: Operand): Operand {
  const value = loaded(cx, operand);
  if (value.kind === "number") return { ...value, term: cx.kept(name, value.term) };
  if (value.kind === "nothing") return value;
  const copy = createObject(cx, name, value.type);
  store(cx, copy, value);
  return loaded(cx, copy);
}
