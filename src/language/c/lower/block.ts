import { constant, read } from "../../../ir/expression.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Term, View } from "../../../ir/unit.ts";
import { apply, cast, numberOf, ONE, ZERO } from "../../terms.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { cellsOf, elementsIn, lengthOf, product, type Cell } from "./layout.ts";
import type { Part, Place } from "./operand.ts";
import { contentOf, entered, loosened, moved, put } from "./part.ts";

/** A run of objects of one type, or without a count, a single object. */
export interface Block {
  readonly place: Place;
  readonly count?: Term;
}

/** Gives `visit` each element of one cell, as it lies in each of the parts. */
function eachElement(
  cx: Lowering,
  parts: Part[],
  cell: Cell,
  count: Term | undefined,
  visit: (parts: Part[], element: Cell) => void,
): void {
  if (count && numberOf(count) !== 1) {
    const index = cx.scalar(`k${cell.dimensions.length || ""}`, "int32");
    const body = cx.capture(() => {
      const next = parts.map((part) => moved(cx, part, cell, read(index)));
      eachElement(cx, next, cell, undefined, visit);
    });
    const last = apply("subtract", "int32", cast(count, "int32"), ONE);
    cx.emit({ kind: "loop", index, first: ZERO, last, step: ONE, body });
  } else if (cell.dimensions.length > 0) {
    const [outer, ...dimensions] = cell.dimensions;
    const firsts = parts.map((part) => entered(cx, part, cell, cx.span));
    eachElement(cx, firsts, { ...cell, dimensions }, lengthOf(cx, outer), visit);
  } else visit(parts, cell);
}

const startOf = (cx: Lowering, { place, count }: Block, cell: Cell, i: number): Part =>
  count ? loosened(place.parts[i], cell, cx.span) : place.parts[i];

const charactersIn = (cx: Lowering, cell: Cell, count: Term = ONE): Term => product(count, elementsIn(cx, cell));

export function copyBlock(cx: Lowering, to: Block, from: Place): void {
  cellsOf(cx, to.place.type).forEach((cell, i) => {
    const parts = [startOf(cx, to, cell, i), startOf(cx, { ...to, place: from }, cell, i)];
    if (parts[0].kind === "held" && parts[1].kind === "held") {
      const operands = [parts[0].address, parts[1].address, charactersIn(cx, cell, to.count)];
      cx.emit({ kind: "call", routine: routine("memmove", STRINGS), operands });
      return;
    }
    eachElement(cx, parts, cell, to.count, ([there, here], element) => {
      put(cx, there, element, contentOf(cx, here, element, from.span), to.place.span);
    });
  });
}

/** Sets every byte, as memset does. */
export function fillBlock(cx: Lowering, block: Block, byte: Term): void {
  cellsOf(cx, block.place.type).forEach((cell, i) => {
    const start = startOf(cx, block, cell, i);
    if (start.kind === "held") {
      const operands = [start.address, byte, charactersIn(cx, cell, block.count)];
      cx.emit({ kind: "call", routine: routine("memset", STRINGS), operands });
      return;
    }
    const content = repeated(cx, byte, cell);
    eachElement(cx, [start], cell, block.count, ([part], element) => put(cx, part, element, content, block.place.span));
  });
}

function repeated(cx: Lowering, byte: Term, { element }: Cell): Term | View {
  if (numberOf(byte) === 0) return element === "pointer" ? NULL : ZERO;
  if (!element.includes("int") || element === "pointer") {
    cx.fail("unsupported", "memset can set floats and pointers only to zero; assign them in a loop");
  }
  const ones = constant(0x0101010101010101n, "uint64");
  return element.endsWith("int8") ? byte : apply("multiply", "uint64", cast(cast(byte, "uint8"), "uint64"), ones);
}
