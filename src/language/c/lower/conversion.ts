import { constant } from "../../../ir/expression.ts";
import { isNull, not } from "../../../ir/unit-builders.ts";
import type { Term, View } from "../../../ir/unit.ts";
import { apply, cast, numberOf } from "../../terms.ts";
import type { Expression } from "../tree.ts";
import { describe, pointerTo, STRING, type PointerType, type Type } from "../types.ts";
import { copyBlock } from "./block.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { cellsOf, elementBytes, elementsIn, isHeld, product, quotient, sizeOf } from "./layout.ts";
import { NOTHING, type Fresh, type Numeric, type Operand, type Part, type Place, type Pointer } from "./operand.ts";
import { addressOf, contentOf, entered, nullPart, put } from "./part.ts";

/** Reads a place. An array becomes a pointer to its first element, and a struct stays where it is. */
export function loaded(cx: Lowering, operand: Operand): Operand {
  if (operand.kind === "fresh") return allocated(cx, operand, operand.type);
  if (operand.kind !== "place") return operand;
  const { type, parts, span } = operand;
  const cells = cellsOf(cx, type);
  switch (type.kind) {
    case "number":
      return { kind: "number", type, term: cast(contentOf(cx, parts[0], cells[0], span) as Term, type.type) };
    case "pointer": {
      const pointed = parts.map((part, i): Part => {
        const content = contentOf(cx, part, cells[i], span);
        return cells[i].element === "pointer"
          ? { kind: "view", view: content as View }
          : { kind: "held", address: content as Term };
      });
      return { kind: "pointer", type: cells[0].element === "argument" ? STRING : type, parts: pointed };
    }
    case "array":
      return {
        kind: "pointer",
        type: pointerTo(type.of),
        parts: parts.map((part, i) => entered(cx, part, cells[i], span)),
      };
    case "function":
      return { kind: "pointer", type: pointerTo(type), parts };
    case "unsupported":
      return cx.fail("unsupported", type.message, span);
    default:
      return type.kind === "struct" ? operand : NOTHING;
  }
}

export const valueOf = (cx: Lowering, expression: Expression): Operand => loaded(cx, cx.expression(expression));

export function termOf(cx: Lowering, operand: Operand, use: string): Term {
  const value = loaded(cx, operand);
  if (value.kind !== "number") cx.fail("type", `${use} needs a number, not ${withArticle(value.type)}`);
  return cast(value.term, value.type.type);
}

export function pointerOf(cx: Lowering, operand: Operand, use: string): Pointer {
  const value = loaded(cx, operand);
  return value.kind === "pointer"
    ? value
    : cx.fail("type", `${use} needs a pointer or an array, not ${withArticle(value.type)}`);
}

export const withArticle = (type: Type): string =>
  type.kind === "void" ? "void" : describe(type).replace(/^[aeiou]?/, (vowel) => (vowel ? `an ${vowel}` : "a "));

export function truthOf(cx: Lowering, operand: Operand): Term {
  const value = loaded(cx, operand);
  if (value.kind === "number" && value.term.type === "bool") return value.term;
  const address =
    value.kind === "pointer" ? addressOf(value.parts[0], cellsOf(cx, value.type.to)[0], cx.span) : undefined;
  if (value.kind === "pointer" && value.parts[0].kind !== "held") return not(isNull(address as View, cx.span));
  const term = (address as Term | undefined) ?? termOf(cx, value, "a condition");
  return apply("notEqual", "bool", term, constant(0, term.type));
}

/** As by assignment or by a cast. */
export function converted(cx: Lowering, operand: Operand, type: Type): Operand {
  if (type.kind === "unsupported") cx.fail("unsupported", type.message);
  if (type.kind === "void") return NOTHING;
  if (operand.kind === "fresh" && type.kind === "pointer") return allocated(cx, operand, type);
  const value = loaded(cx, operand);
  if (type.kind === "number" && (value.kind === "number" || value.kind === "pointer")) {
    if (type.boolean) return { kind: "number", type, term: cast(truthOf(cx, value), type.type) };
    if (value.kind === "number") return { kind: "number", type, term: cast(value.term, type.type) };
    cx.fail("unsupported", "a pointer cannot be used as a number; is a subscript or a '*' missing?");
  }
  if (type.kind === "pointer" && value.kind === "number") return fromNumber(cx, value, type);
  if (type.kind === "pointer" && value.kind === "pointer") return repointed(cx, value, type);
  if (type.kind === "struct" && value.kind === "place" && alike(cx, value.type, type)) return value;
  return cx.fail("type", `${withArticle(value.type)} cannot be converted to ${withArticle(type)}`);
}

const nullOf = (cx: Lowering, type: PointerType): Pointer => ({
  kind: "pointer",
  type,
  parts: cellsOf(cx, type.to).map(nullPart),
});

function fromNumber(cx: Lowering, { term }: Numeric, type: PointerType): Pointer {
  if (type.to.kind === "stream")
    return { kind: "pointer", type, parts: [{ kind: "held", address: cast(term, "int64") }] };
  if (numberOf(term) === 0) return nullOf(cx, type);
  return cx.fail("unsupported", "a number cannot be used as a pointer; is an '&' missing?");
}

/** Each file has its own copy of a struct type from a header, so types are compared by their cells. */
function alike(cx: Lowering, a: Type, b: Type): boolean {
  const [left, right] = [cellsOf(cx, a), cellsOf(cx, b)];
  return left.length === right.length && left.every(({ element }, i) => element === right[i].element);
}

function repointed(cx: Lowering, { type: from, parts }: Pointer, type: PointerType): Pointer {
  const [old, cells] = [cellsOf(cx, from.to), cellsOf(cx, type.to)];
  cx.facts.characters.join(from.to, type.to);
  if (parts[0].kind === "view" && parts[0].view.kind === "null") return nullOf(cx, type);
  // Whether one array is then used as two types is for the normalizer to see.
  const plain = [old, cells].every(([{ element }, ...others]) => others.length === 0 && !isHeld(element));
  if (!plain && !alike(cx, from.to, type.to)) {
    // Lowering goes on, since this may be a string that the next pass will know for one.
    const message = `using ${withArticle(from)} as ${withArticle(type)} is not supported; give it one type, from the call of malloc on`;
    cx.emit({ kind: "unsupported", message, span: cx.span });
    return nullOf(cx, type);
  }
  const viewed = parts.map((part, i): Part =>
    part.kind === "held" ? part : { kind: "view", view: addressOf(part, old[i], cx.span) as View },
  );
  return { kind: "pointer", type, parts: viewed };
}

function allocated(cx: Lowering, { bytes, zeroed }: Fresh, type: PointerType): Pointer {
  const cells = cellsOf(cx, type.to);
  const count = cells[0].suffix ? cx.kept("count", quotient(bytes, sizeOf(cx, type.to))) : undefined;
  const parts = cells.map((cell): Part => {
    const size = count ? product(count, product(elementsIn(cx, cell), elementBytes(cell))) : bytes;
    if (isHeld(cell.element)) return { kind: "held", address: cx.call(routine("buffer", STRINGS), "int64", size) };
    const view = cx.handle(`storage${cell.suffix}`);
    cx.emit({ kind: "reserve", target: view, bytes: size, zeroed });
    return { kind: "view", view };
  });
  return { kind: "pointer", type, parts };
}

/** What the cells of a number or a pointer hold. */
export function contentsOf(cx: Lowering, value: Numeric | Pointer): (Term | View)[] {
  if (value.kind === "number") return [cast(value.term, value.type.type)];
  const cells = cellsOf(cx, value.type.to);
  return value.parts.map((part, i) =>
    part.kind === "held" ? cast(part.address, "int64") : addressOf(part, cells[i], cx.span),
  );
}

/** The number by which the library knows a string or a stream. */
export const heldAddress = (cx: Lowering, operand: Operand, type: PointerType): Term =>
  contentsOf(cx, converted(cx, operand, type) as Pointer)[0] as Term;

export function store(cx: Lowering, place: Place, operand: Operand): void {
  if (!["number", "pointer", "struct", "unsupported"].includes(place.type.kind)) {
    cx.fail("type", `${withArticle(place.type)} cannot be assigned`, place.span);
  }
  const value = converted(cx, operand, place.type);
  const cells = cellsOf(cx, place.type);
  if (value.kind === "place") copyBlock(cx, { place }, value);
  if (value.kind !== "number" && value.kind !== "pointer") return;
  contentsOf(cx, value).forEach((content, i) => put(cx, place.parts[i], cells[i], content, place.span));
}
