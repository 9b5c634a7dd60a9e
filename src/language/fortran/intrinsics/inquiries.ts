import { constant } from "../../../ir/expression.ts";
import { isNull, not } from "../../../ir/unit-builders.ts";
import type { Term } from "../../../ir/unit.ts";
import { BYTES, isFloat, type ValueType } from "../../../ir/value.ts";
import { apply, cast, lastOf, ONE, ZERO } from "../../terms.ts";
import { dynamicOf, handleOf, targetOf } from "../lower/allocation.ts";
import { clamped, isWhole, listOf, scalar, sizeOf, type Operand } from "../lower/operand.ts";
import { hugeOf, truth } from "../lower/types.ts";
import { named, type Call, type Intrinsic, type Intrinsics, type TypeClass } from "./call.ts";

/** Depends only on the type of its argument, which is not evaluated. */
function ofType(wanted: TypeClass, value: (type: ValueType) => Term): Intrinsic {
  return ["x", (call) => scalar(value(call.build.probe(() => call.operand("x", wanted)).result.type))];
}

const ofReal = (single: number, double: number, type?: ValueType): Intrinsic =>
  ofType("a real", (real) => constant(real === "float32" ? single : double, type ?? real));

/** Gives a value for the dimension DIM, or an array of them for all dimensions. */
function ofDimensions(value: (array: Operand, d: number) => Term, all?: (array: Operand) => Term): Intrinsic {
  const lower = (call: Call): Operand => {
    const [array, type] = [call.array("array"), call.kind("integer", "int32")];
    const dimension = call.optional("dim", "an integer")?.at([]);
    const list = (): Operand =>
      listOf(
        call.build,
        array.shape.map((_, d) => cast(value(array, d), type)),
        type,
      );
    if (!dimension) return all ? scalar(cast(all(array), type)) : list();
    if (dimension.kind === "constant") call.dimension(array.shape.length);
    return scalar(list().at([apply("subtract", "int32", cast(dimension, "int32"), ONE)]));
  };
  return ["array dim kind", lower];
}

const lowerOf = (array: Operand, d: number): Term => (isWhole(array) ? (array.origins?.[d] ?? ONE) : ONE);

/** The first kind whose decimal precision and range are enough. */
function selectedKind(parameters: string, kinds: readonly (readonly number[])[]): Intrinsic {
  const lower = (call: Call): Operand => {
    const wanted = parameters
      .split(" ")
      .map((name) => (call.given.has(name) ? call.scope.constant(call.syntax(name)) : 0));
    return scalar(constant(kinds.find(([, ...limits]) => limits.every((limit, i) => wanted[i] <= limit))?.[0] ?? -1));
  };
  return [parameters, lower];
}

const bitsOf = (type: ValueType): number => 8 * BYTES[type];

export const INQUIRIES: Intrinsics = {
  size: ofDimensions(
    ({ shape }, d) => clamped(shape[d]),
    ({ shape }) => sizeOf(shape),
  ),
  lbound: ofDimensions(lowerOf),
  ubound: ofDimensions((array, d) => lastOf(lowerOf(array, d), clamped(array.shape[d]))),
  shape: ["source kind", (call) => listOf(call.build, call.operand("source").shape.map(clamped), "int32")],
  kind: ofType("anything", (type) => constant(BYTES[type])),
  huge: ofType("a number", hugeOf),
  tiny: ofReal(2 ** -126, 2 ** -1022),
  epsilon: ofReal(2 ** -23, 2 ** -52),
  precision: ofReal(6, 15, "int32"),
  maxexponent: ofReal(128, 1024, "int32"),
  minexponent: ofReal(-125, -1021, "int32"),
  radix: ofType("a number", () => constant(2)),
  digits: ofType("a number", (type) => constant(isFloat(type) ? (type === "float32" ? 24 : 53) : bitsOf(type) - 1)),
  range: ofType("a number", (type) =>
    constant(isFloat(type) ? (type === "float32" ? 37 : 307) : Math.floor((bitsOf(type) - 1) * Math.log10(2))),
  ),
  bit_size: ofType("an integer", (type) => constant(bitsOf(type), type)),
  storage_size: ofType("a number", (type) => constant(bitsOf(type))),
  selected_real_kind: selectedKind("p r", [
    [4, 6, 37],
    [8, 15, 307],
    [10, 18, 4931],
    [16, 33, 4931],
  ]),
  selected_int_kind: selectedKind("r", [
    [1, 2],
    [2, 4],
    [4, 9],
    [8, 18],
    [16, 38],
  ]),
  allocated: [
    "array",
    (call) => {
      const handle = handleOf(dynamicOf(call.scope, call.syntax("array")));
      return scalar(handle ? not(isNull(handle, call.span)) : call.unsupported("of a scalar", "keep a LOGICAL flag"));
    },
  ],
  associated: [
    "pointer target",
    (call) => {
      const { scope, span } = call;
      const left = handleOf(dynamicOf(scope, call.syntax("pointer"))) ?? call.fail("needs a pointer");
      const same: Term = call.given.has("target")
        ? { kind: "same", type: "bool", left, right: targetOf(scope, call.syntax("target")).view, span }
        : truth(true);
      return scalar(apply("and", "bool", not(isNull(left, span)), same));
    },
  ],
  present: [
    "a",
    (call) => {
      const name = call.syntax("a");
      const meaning = name.kind === "name" ? call.scope.meaning(name) : undefined;
      const view =
        meaning?.kind === "scalar"
          ? ({ kind: "address", of: meaning.place } as const)
          : meaning && "handle" in meaning && meaning.handle;
      return scalar(not(isNull(view || call.fail("needs an optional argument"), call.span)));
    },
  ],
  // The serial program has one thread, and as it knows nothing of ranks, one processor.
  ...named("omp_get_num_threads omp_get_max_threads omp_get_num_procs number_of_processors", () => [
    "",
    () => scalar(ONE),
  ]),
  omp_get_thread_num: ["", () => scalar(ZERO)],
};
