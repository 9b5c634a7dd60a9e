import type { Term } from "../../../ir/unit.ts";
import { cast, ZERO } from "../../terms.ts";
import type { Expression } from "../tree.ts";
import { elementOf, pointerTo, VOID } from "../types.ts";
import { copyBlock, fillBlock, type Block } from "./block.ts";
import type { Lowering } from "./context.ts";
import { converted, pointerOf, store, termOf } from "./conversion.ts";
import { cellsOf, product, quotient, sizeOf } from "./layout.ts";
import { numeric, target, type Fresh, type Operand, type Pointer } from "./operand.ts";

const fresh = (bytes: Term, zeroed = false): Fresh => ({ kind: "fresh", type: pointerTo(VOID), bytes, zeroed });

export const sizeIn = (cx: Lowering, argument: Expression): Term =>
  cast(termOf(cx, cx.expression(argument), "a size"), "int64");

/** These routines take any pointer, so a cast only hides what it points to. */
export const typedPointer = (cx: Lowering, argument: Expression): Pointer =>
  argument.kind === "cast" && argument.operand.kind !== "call"
    ? typedPointer(cx, argument.operand)
    : pointerOf(cx, cx.expression(argument), "this routine");

/** The elements in so many bytes. */
function blockAt(cx: Lowering, pointer: Pointer, bytes: Term): Block {
  if (pointer.type.to.kind === "void") {
    cx.fail("unsupported", "the type of this memory is not known; use a typed pointer in place of void *");
  }
  const element = elementOf(pointer.type.to);
  const first = converted(cx, pointer, pointerTo(element)) as Pointer;
  return { place: target(first, cx.span), count: quotient(bytes, sizeOf(cx, element)) };
}

function copy(cx: Lowering, given: readonly Expression[], overlapping: boolean): Operand {
  const [bytes, from, to] = [
    cx.kept("bytes", sizeIn(cx, given[2])),
    typedPointer(cx, given[1]),
    typedPointer(cx, given[0]),
  ];
  const block = blockAt(cx, to, bytes);
  const type = pointerTo(block.place.type);
  let source = target(converted(cx, from, type) as Pointer, given[1].span);
  if (overlapping && cellsOf(cx, type.to)[0].element !== "character") {
    const spare = target(converted(cx, fresh(bytes), type) as Pointer, given[1].span);
    copyBlock(cx, { ...block, place: spare }, source);
    source = spare;
  }
  copyBlock(cx, { ...block, place: { ...block.place, span: given[0].span } }, source);
  return to;
}

type Lower = (cx: Lowering, given: readonly Expression[]) => Operand;

/** With the number of arguments that each takes. */
export const MEMORY: ReadonlyMap<string, readonly [number, Lower]> = new Map(
  Object.entries<readonly [number, Lower]>({
    malloc: [1, (cx, [bytes]) => fresh(sizeIn(cx, bytes))],
    alloca: [1, (cx, [bytes]) => fresh(sizeIn(cx, bytes))],
    aligned_alloc: [2, (cx, [, bytes]) => fresh(sizeIn(cx, bytes))],
    memalign: [2, (cx, [, bytes]) => fresh(sizeIn(cx, bytes))],
    _mm_malloc: [2, (cx, [bytes]) => fresh(sizeIn(cx, bytes))],
    calloc: [2, (cx, [count, each]) => fresh(product(sizeIn(cx, count), sizeIn(cx, each)), true)],
    posix_memalign: [
      3,
      (cx, [result, , bytes]) => {
        store(cx, target(typedPointer(cx, result), result.span), fresh(sizeIn(cx, bytes)));
        return numeric(ZERO);
      },
    ],
    realloc: [2, (cx) => cx.fail("unsupported", "realloc is not supported; allocate the largest size once")],
    memcpy: [3, (cx, given) => copy(cx, given, false)],
    memmove: [3, (cx, given) => copy(cx, given, true)],
    memset: [
      3,
      (cx, [start, byte, bytes]) => {
        const pointer = typedPointer(cx, start);
        fillBlock(
          cx,
          blockAt(cx, pointer, sizeIn(cx, bytes)),
          cx.kept("byte", termOf(cx, cx.expression(byte), "memset")),
        );
        return pointer;
      },
    ],
  }),
);
