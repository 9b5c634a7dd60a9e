import { constant } from "../../../ir/expression.ts";
import type { Term } from "../../../ir/unit.ts";
import { apply, cast, numberOf, ONE, plus, ZERO } from "../../terms.ts";
import { converted } from "../lower/assignment.ts";
import {
  cheapened,
  clamped,
  elementOf,
  elementsOf,
  fitted,
  forEachPosition,
  lengthOf,
  offsetOf,
  positionsOf,
  sizeOf,
  temporaryFor,
  type Operand,
} from "../lower/operand.ts";
import { text } from "../lower/types.ts";
import { named, type Call, type Intrinsics } from "./call.ts";

/** CSHIFT and EOSHIFT. `take` gets the position that an element comes from, and a way to read it. */
function shifted(
  call: Call,
  take: (from: Term, extent: Term, read: (position: Term) => Term, others: readonly Term[]) => Term,
): Operand {
  const array = cheapened(call.build, call.array("array"));
  const [shift, dimension] = [call.operand("shift", "an integer"), call.dimension(array.shape.length) ?? 0];
  const { type, length, shape, origins, like } = array;
  const at = (positions: readonly Term[]): Term => {
    const others = positions.toSpliced(dimension, 1);
    const from = plus(positions[dimension], cast(elementOf(shift, others), "int32"));
    return take(from, shape[dimension], (position) => array.at(positions.with(dimension, position)), others);
  };
  return { type, length, shape, origins, like, at };
}

function eoshift(call: Call): Operand {
  const { build } = call;
  const [array, boundary] = [call.array("array"), call.optional("boundary")];
  const blank = array.type === "text" ? fitted(build, text(""), lengthOf(build, array)) : constant(0, array.type);
  return shifted(call, (from, extent, read, others) => {
    const inside = apply(
      "and",
      "bool",
      apply("greaterOrEqual", "bool", from, ZERO),
      apply("less", "bool", from, extent),
    );
    return apply(
      "select",
      array.type,
      inside,
      read(from),
      boundary ? converted(build, elementOf(boundary, others), array, call.span) : blank,
    );
  });
}

function reshape(call: Call): Operand {
  const source = call.array("source");
  const shape =
    elementsOf(call.array("shape", "an integer", 1))?.map((extent) => cast(extent, "int32")) ??
    call.fail("needs a shape of constant length");
  if (call.given.has("pad")) call.unsupported("with PAD", "lengthen the source with an array constructor");
  const given = call.optional("order", "an integer");
  const order = given ? (elementsOf(given) ?? []).map((term) => (numberOf(term) ?? 0) - 1) : shape.map((_, d) => d);
  if (order.length !== shape.length || !shape.every((_, d) => order.includes(d)))
    call.fail("needs a constant ORDER that lists each dimension once");
  if ((numberOf(sizeOf(source.shape)) ?? Infinity) < (numberOf(sizeOf(shape)) ?? 0))
    call.fail("has too few elements for this shape");
  const at = (positions: readonly Term[]): Term =>
    source.at(
      positionsOf(
        offsetOf(
          order.map((d) => positions[d]),
          order.map((d) => shape[d]),
        ),
        source.shape,
      ),
    );
  return { type: source.type, length: source.length, shape, at };
}

function spread(call: Call): Operand {
  const source = cheapened(call.build, call.operand("source"));
  const dimension = call.dimension(source.shape.length + 1) ?? call.fail("needs its argument DIM");
  const shape = source.shape.toSpliced(dimension, 0, clamped(call.index("ncopies")));
  return {
    type: source.type,
    length: source.length,
    shape,
    at: (positions) => source.at(positions.toSpliced(dimension, 1)),
  };
}

/** The result has room for every element, because its size is known only in the run. */
function pack(call: Call): Operand {
  const { build } = call;
  const [array, mask] = [call.array("array"), call.operand("mask", "LOGICAL")];
  if (call.given.has("vector")) call.unsupported("with VECTOR", "copy the packed elements into it");
  const packed = temporaryFor(build, { type: array.type, length: array.length, shape: [sizeOf(array.shape)] });
  const count = build.copy(ZERO, "count");
  forEachPosition(build, array, (positions) =>
    build.when(elementOf(mask, positions), () => {
      build.assign(packed.at([count]), array.at(positions));
      build.assign(count, plus(count, ONE));
    }),
  );
  return { ...packed, shape: [count], view: undefined, like: undefined };
}

export const REARRANGEMENTS: Intrinsics = {
  transpose: [
    "matrix",
    (call) => {
      const matrix = call.array("matrix", "anything", 2);
      return {
        type: matrix.type,
        length: matrix.length,
        shape: matrix.shape.toReversed(),
        at: (positions) => matrix.at(positions.toReversed()),
      };
    },
  ],
  cshift: [
    "array shift dim",
    (call) => shifted(call, (from, extent, read) => read(apply("modulo", "int32", from, extent))),
  ],
  eoshift: ["array shift boundary dim", eoshift],
  reshape: ["source shape pad order", reshape],
  spread: ["source dim ncopies", spread],
  pack: ["array mask vector", pack],
  ...named("unpack transfer", () => ["...", (call) => call.unsupported("", "copy the values in a loop")]),
  ...named("cmplx dcmplx conjg dconjg aimag dimag", () => [
    "...",
    (call) => call.unsupported("", "keep the real and imaginary parts in two REAL variables"),
  ]),
};
