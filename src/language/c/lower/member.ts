import type { Term } from "../../../ir/unit.ts";
import { describe, type StructType } from "../types.ts";
import type { Lowering } from "./context.ts";
import { cellsOf, leadsTo } from "./layout.ts";
import type { Place, Pointer } from "./operand.ts";
import { moved } from "./part.ts";

export function fieldIndex(cx: Lowering, struct: StructType, name: string): number {
  const index = struct.fields?.findIndex((field) => field.name === name) ?? -1;
  if (index < 0 && struct.fields?.some((field) => !field.name)) {
    cx.fail("unsupported", "a struct or union without a name inside a struct is not supported; give it one");
  }
  return index >= 0 ? index : cx.fail("undeclared", `${describe(struct)} has no field ${name}`);
}

export function fieldOf(cx: Lowering, place: Place, struct: StructType, index: number): Place {
  const { name, type } = struct.fields![index];
  if (leadsTo(type, struct)) {
    cx.fail(
      "unsupported",
      `linked structures (${describe(struct)}'s ${name}) are not supported; use arrays of indices`,
    );
  }
  const cells = cellsOf(cx, struct);
  const parts = place.parts.filter((_, i) => `${cells[i].suffix}.`.startsWith(`.${name}.`));
  return { kind: "place", type, parts, span: cx.span };
}

export function advanced(cx: Lowering, pointer: Pointer, count: Term): Pointer {
  const { to } = pointer.type;
  if (to.kind === "void" || to.kind === "function") {
    cx.fail("unsupported", `arithmetic on a pointer to ${to.kind} is not supported; give the pointer its real type`);
  }
  const cells = cellsOf(cx, to);
  return { ...pointer, parts: pointer.parts.map((part, i) => moved(cx, part, cells[i], count)) };
}
