import { constant } from "../../../ir/expression.ts";
import type { Bounds, ElementType, Term } from "../../../ir/unit.ts";
import { BYTES } from "../../../ir/value.ts";
import { apply, cast, numberOf, ONE, ZERO } from "../../terms.ts";
import { describe, elementOf, type ArrayType, type StructType, type Type } from "../types.ts";
import type { Lowering } from "./context.ts";

/** What the run-time library holds: the characters of strings, the strings of `argv` and open files. */
type Held = "character" | "argument" | "stream";

/** One of the arrays or scalars that an object is split into: there are no structs in a Unit. */
export interface Cell {
  /** The path of fields that leads to it, such as ".position.x". */
  readonly suffix: string;
  readonly element: ElementType | Held;
  readonly dimensions: readonly ArrayType[];
}

const CELL_LIMIT = 1000;
const POINTER_BYTES = 8;

export const isHeld = (element: Cell["element"]): element is Held =>
  element === "character" || element === "argument" || element === "stream";

const single = (element: Cell["element"]): Cell[] => [{ suffix: "", element, dimensions: [] }];

export function cellsOf(cx: Lowering, type: Type): readonly Cell[] {
  switch (type.kind) {
    case "number":
      return single(cx.facts.characters.isString(type) ? "character" : type.type);
    case "array":
      return cellsOf(cx, type.of).map((cell) => ({ ...cell, dimensions: [type, ...cell.dimensions] }));
    case "pointer":
      if (cx.facts.characters.isArgument(type)) return single("argument");
      return cellsOf(cx, type.to).map(({ suffix, element }) => ({
        suffix,
        element: isHeld(element) ? "int64" : "pointer",
        dimensions: [],
      }));
    case "struct":
      if (!cx.structs.has(type))
        cx.structs.set(
          type,
          cx.nested(() => structCells(cx, type)),
        );
      return cx.structs.get(type)!;
    default:
      return single(type.kind === "stream" ? "stream" : "uint8");
  }
}

function structCells(cx: Lowering, struct: StructType): Cell[] {
  const cells = (struct.fields ?? []).flatMap(({ name, type }) =>
    leadsTo(type, struct) ? [] : cellsOf(cx, type).map((cell) => ({ ...cell, suffix: `.${name}${cell.suffix}` })),
  );
  if (cells.length > CELL_LIMIT) cx.fail("limit", `${describe(struct)} has more than ${CELL_LIMIT} fields in all`);
  return cells.length > 0 ? cells : single("uint8");
}

/** Whether a field of this type links a struct to others like it. Such a field has no cells. */
export function leadsTo(type: Type, struct: StructType): boolean {
  const reached = new Set([type]);
  for (const next of reached) {
    if (next.kind === "pointer") reached.add(next.to);
    if (next.kind === "array") reached.add(next.of);
    if (next.kind === "struct") for (const field of next.fields ?? []) reached.add(field.type);
  }
  return reached.has(struct);
}

export function lengthOf(cx: Lowering, { length, global }: ArrayType): Term {
  if (!length) cx.fail("type", "the length of this array is not known; give it between the brackets");
  const evaluate = (): Term => {
    const operand = cx.expression({ kind: "prefix", operator: "+", operand: length, span: length.span });
    if (operand.kind !== "number" || operand.term.type.startsWith("float")) {
      cx.fail("type", "the length of an array must be an integer", length.span);
    }
    const known = numberOf(operand.term) ?? 0;
    if (known < 0) cx.fail("type", `an array cannot have the length ${known}`, length.span);
    if (known >= 2 ** 31) cx.fail("limit", `an array of length ${known} is too large`, length.span);
    return cx.kept("length", cast(operand.term, "int32"));
  };
  if (!cx.lengths.has(length)) cx.lengths.set(length, global ? cx.inSetup(evaluate) : evaluate());
  return cx.lengths.get(length)!;
}

/** Evaluates the lengths of a type's arrays where it is written, since their variables may change later. */
export function bind(cx: Lowering, type: Type): void {
  if (type.kind === "typeof") Object.assign(type, cx.into([], () => cx.expression(type.of)).type);
  if (type.kind === "pointer") bind(cx, type.to);
  if (type.kind !== "array") return;
  if (type.length) lengthOf(cx, type);
  bind(cx, type.of);
}

export const boundsOf = (cx: Lowering, array: ArrayType): Required<Bounds> => ({
  lower: ZERO,
  upper: apply("subtract", "int32", lengthOf(cx, array), ONE),
});

export const long = (value: number): Term => constant(value, "int64");

export const product = (a: Term, b: Term): Term =>
  numberOf(b) === 1 ? cast(a, "int64") : apply("multiply", "int64", cast(a, "int64"), cast(b, "int64"));

export const quotient = (a: Term, b: Term): Term =>
  numberOf(b) === 1 ? cast(a, "int64") : apply("divide", "int64", cast(a, "int64"), b);

export const elementsIn = (cx: Lowering, { dimensions }: Cell): Term =>
  dimensions.reduce((count, array) => product(lengthOf(cx, array), count), long(1));

export function elementBytes({ element }: Cell): Term {
  if (element === "character") return long(1);
  return long(element === "pointer" || isHeld(element) ? POINTER_BYTES : BYTES[element]);
}

/** In bytes, with the padding of x86-64. */
export function sizeOf(cx: Lowering, type: Type): Term {
  if (type.kind === "array") return product(lengthOf(cx, type), sizeOf(cx, type.of));
  if (type.kind === "unsupported") cx.fail("unsupported", type.message);
  if (type.kind !== "struct") return long(alignmentOf(type));
  if (!type.fields) cx.fail("type", `${describe(type)} is never defined`);
  const padded = (size: Term, next: Type): Term => {
    const unit = alignmentOf(next);
    return product(quotient(apply("add", "int64", size, long(unit - 1)), long(unit)), long(unit));
  };
  const add = (size: Term, field: Type): Term => apply("add", "int64", padded(size, field), sizeOf(cx, field));
  return padded(
    type.fields.reduce((size, field) => add(size, field.type), long(0)),
    type,
  );
}

function alignmentOf(whole: Type): number {
  const type = elementOf(whole);
  if (type.kind === "struct") return Math.max(1, ...(type.fields ?? []).map((field) => alignmentOf(field.type)));
  if (type.kind === "number") return BYTES[type.type];
  return type.kind === "pointer" ? POINTER_BYTES : 1;
}
