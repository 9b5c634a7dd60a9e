import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Term } from "../../../ir/unit.ts";
import { cast, countOf, numberOf, ONE, plus, times, ZERO } from "../../terms.ts";
import type { Control, Expression } from "../syntax/tree.ts";
import { namesIn } from "../syntax/walk.ts";
import { converted } from "./assignment.ts";
import {
  clamped,
  elementsOf,
  forEachPosition,
  listOf,
  offsetOf,
  sizeOf,
  temporaryFor,
  type Operand,
} from "./operand.ts";
import type { Scope } from "./scope.ts";
import type { Type } from "./symbols.ts";
import { nameOfType, resolveType } from "./types.ts";

/** Up to this many elements, a constructor is a list of terms. */
const LIST_LIMIT = 1000;

/** `[a, b, (f(i), i = 1, n)]`. */
export function construct(scope: Scope, { type, items, span }: Expression & { kind: "constructor" }): Operand {
  return joined(scope, items, type && resolveType(scope, type), span);
}

function joined(scope: Scope, items: readonly Expression[], stated: Type | undefined, span: Span): Operand {
  const { build } = scope;
  const pieces = items.map((item) =>
    item.kind === "impliedDo" ? repeated(scope, item.items, item.control, stated) : scope.operand(item),
  );
  const { type, length } =
    stated ?? pieces[0] ?? refuse("type", "an empty array needs its type, as in [integer ::]", span);
  const odd = stated ? -1 : pieces.findIndex((piece) => piece.type !== type);
  if (odd >= 0)
    refuse("type", `this is ${nameOfType(pieces[odd].type)} in an array of ${nameOfType(type)}`, items[odd].span);
  const element = (term: Term): Term => (stated ? converted(build, term, stated, span) : term);
  const [first] = pieces;
  if (pieces.length === 1 && first.shape.length === 1) {
    return { type, length, shape: first.shape, at: (positions) => element(first.at(positions)) };
  }
  const size = pieces.map(({ shape }) => sizeOf(shape)).reduce(plus, ZERO);
  if ((numberOf(size) ?? Infinity) <= Math.max(LIST_LIMIT, items.length)) {
    return { ...listOf(build, pieces.flatMap((piece) => elementsOf(piece) ?? []).map(element), type), length };
  }
  const array = temporaryFor(build, { type, length, shape: [size] });
  let start: Term = ZERO;
  for (const piece of pieces) {
    forEachPosition(build, piece, (at) =>
      build.assign(array.at([plus(start, offsetOf(at, piece.shape))]), element(piece.at(at))),
    );
    start = plus(start, sizeOf(piece.shape));
  }
  return array;
}

function repeated(scope: Scope, items: readonly Expression[], control: Control, stated: Type | undefined): Operand {
  const { build } = scope;
  const { index } = control;
  const [first, last, step = ONE] = scope.limits(control).map((limit) => cast(limit, "int32"));
  const trips = clamped(countOf(first, last, step));
  const inner = (trip: Term): Scope =>
    scope.binding(index, { kind: "value", term: cast(plus(first, times(step, trip)), scope.indexType(index)) });
  const group = (trip: Term): Operand => joined(inner(trip), items, stated, index.span);
  const sample = build.probe(() => group(build.temporary("int32"))).result;
  const {
    type,
    length,
    shape: [width],
  } = sample;
  if (numberOf(width) === 1) return { type, length, shape: [trips], at: ([trip]) => group(trip).at([ZERO]) };
  const ragged = items.some((item) => item.kind === "impliedDo" && namesIn(item.control).includes(index.text));
  const size = ragged ? undefined : times(group(ZERO).shape[0], trips);
  if (!size)
    refuse(
      "unsupported",
      "nested implied DOs of varying length are not supported here; fill the array in loops",
      index.span,
    );
  const array = temporaryFor(build, { type, length, shape: [size] });
  forEachPosition(build, { shape: [trips] }, ([trip]) => {
    const row = group(trip);
    forEachPosition(build, row, ([at]) => build.assign(array.at([plus(times(row.shape[0], trip), at)]), row.at([at])));
  });
  return array;
}
