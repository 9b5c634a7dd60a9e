import { constant } from "../../../ir/expression.ts";
import { numberOf, ZERO } from "../../terms.ts";
import type { Expression, Initializer, Item, Variable } from "../tree.ts";
import { describe, type Type } from "../types.ts";
import { fillBlock } from "./block.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { pointerOf, store, termOf } from "./conversion.ts";
import { bind, cellsOf, elementsIn, lengthOf } from "./layout.ts";
import { textOf } from "./literal.ts";
import { advanced, fieldIndex, fieldOf } from "./member.ts";
import { createObject } from "./object.ts";
import { numeric, target, type Place } from "./operand.ts";

/** One value of an initializer, and the indices of the elements and fields that lead to its place. */
interface Entry {
  readonly path: readonly number[];
  readonly value: Expression;
}

/** Makes a variable's storage and gives it its first value. */
export function define(cx: Lowering, variable: Variable): Place {
  const { name, type, initializer, span } = variable;
  bind(cx, type);
  const create = (): Place => {
    const place = { ...createObject(cx, name, type, false), span };
    cx.places.set(variable, place);
    return place;
  };
  const early = type.kind === "array" && !type.length ? undefined : create();
  const entries: Entry[] = [];
  const length = initializer && flatten(cx, type, initializer, [], entries);
  if (type.kind === "array" && length) type.length ??= { kind: "number", value: constant(length), span };
  const place = early ?? create();
  if (initializer?.kind === "list" && variable.storage === "automatic") {
    const elements = cellsOf(cx, type).reduce((sum, cell) => sum + (numberOf(elementsIn(cx, cell)) ?? NaN), 0);
    const whole = entries.length === elements && new Set(entries.map(({ path }) => path.join())).size === elements;
    if (!whole) fillBlock(cx, { place }, ZERO);
  }
  for (const { path, value } of entries)
    initialize(
      cx,
      path.reduce((outer, index) => childOf(cx, outer, index), place),
      value,
    );
  return place;
}

/** A static variable is made when it is first used. */
export function placeOf(cx: Lowering, variable: Variable): Place {
  if (variable.storage === "undeclared") {
    cx.fail(
      "undeclared",
      `${variable.name} is not declared; declare it, or include the header that does`,
      variable.span,
    );
  }
  if (variable.storage === "extern") {
    cx.fail("unsupported", `${variable.name} is declared extern but never defined; add the file that defines it`);
  }
  if (!cx.places.has(variable) && variable.storage !== "automatic") {
    cx.inSetup(() => cx.attempt(variable.span, () => define(cx, variable)));
  }
  const place = cx.places.get(variable) ?? cx.fail("unsupported", `the declaration of ${variable.name} was refused`);
  return { ...place, span: cx.span };
}

function childOf(cx: Lowering, place: Place, index: number): Place {
  if (place.type.kind === "struct") return { ...fieldOf(cx, place, place.type, index), span: place.span };
  return target(advanced(cx, pointerOf(cx, place, "an element"), constant(index)), place.span);
}

function initialize(cx: Lowering, place: Place, value: Expression): void {
  if (place.type.kind !== "array" || value.kind !== "string") return store(cx, place, cx.expression(value));
  const [[part], length] = [place.parts, lengthOf(cx, place.type)];
  if (value.bytes.length > (numberOf(length) ?? Infinity))
    cx.fail("type", "this string is longer than its array", value.span);
  if (part.kind === "held") {
    cx.emit({ kind: "call", routine: routine("strncpy", STRINGS), operands: [part.address, textOf(value), length] });
    return;
  }
  fillBlock(cx, { place }, ZERO);
  value.bytes.forEach((byte, i) => store(cx, childOf(cx, place, i), numeric(constant(byte))));
}

const takesString = (type: Type, value?: Initializer): boolean =>
  type.kind === "array" && type.of.kind === "number" && !!type.of.origin && value?.kind === "string";

const isAggregate = (type: Type): boolean => type.kind === "array" || type.kind === "struct";

/** Adds the entries of one object, and returns how many elements they reach. */
function flatten(cx: Lowering, type: Type, value: Initializer, path: readonly number[], entries: Entry[]): number {
  if (value.kind !== "list") {
    entries.push({ path, value });
    return value.kind === "string" ? value.bytes.length + 1 : 1;
  }
  const { items } = value;
  if (items.length === 1 && (!isAggregate(type) || takesString(type, items[0].value))) {
    return flatten(cx, type, items[0].value, path, entries);
  }
  let [open, length] = [[{ type, index: 0 }], 0];
  for (const item of items) {
    if (item.designators.length > 0) open = designated(cx, type, item);
    let child = typeAt(cx, open[open.length - 1], item);
    // Inner braces may be left out.
    while (item.value.kind !== "list" && isAggregate(child) && !takesWhole(cx, child, item.value)) {
      open.push({ type: child, index: 0 });
      child = typeAt(cx, open[open.length - 1], item);
    }
    flatten(cx, child, item.value, [...path, ...open.map(({ index }) => index)], entries);
    length = Math.max(length, open[0].index + 1);
    while (++open[open.length - 1].index >= countOf(cx, open[open.length - 1].type) && open.length > 1) open.pop();
  }
  return length;
}

interface Position {
  readonly type: Type;
  index: number;
}

const takesWhole = (cx: Lowering, type: Type, value: Expression): boolean =>
  type.kind === "struct" ? cx.into([], () => cx.expression(value)).type.kind === "struct" : takesString(type, value);

function countOf(cx: Lowering, type: Type): number {
  if (type.kind === "array") return type.length ? (numberOf(lengthOf(cx, type)) ?? Infinity) : Infinity;
  return type.kind === "struct" ? (type.fields?.length ?? 0) : 0;
}

function typeAt(cx: Lowering, { type, index }: Position, { value }: Item): Type {
  if (type.kind === "unsupported") cx.fail("unsupported", type.message);
  if (index < 0 || index >= countOf(cx, type))
    cx.fail("type", `the ${describe(type)} has no room for this value`, value.span);
  return type.kind === "struct" ? type.fields![index].type : type.kind === "array" ? type.of : type;
}

function designated(cx: Lowering, whole: Type, item: Item): Position[] {
  const open: Position[] = [];
  for (const designator of item.designators) {
    const type = open.length > 0 ? typeAt(cx, open[open.length - 1], item) : whole;
    const index =
      typeof designator === "string"
        ? type.kind === "struct"
          ? fieldIndex(cx, type, designator)
          : undefined
        : numberOf(termOf(cx, cx.expression(designator), "an index"));
    open.push({
      type,
      index: index ?? cx.fail("type", `this names no part of the ${describe(type)}`, item.value.span),
    });
  }
  return open;
}
