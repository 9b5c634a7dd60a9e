import { constant } from "../../../ir/expression.ts";
import type { Operator } from "../../../ir/operators.ts";
import type { Term } from "../../../ir/unit.ts";
import { isFloat, type ValueType } from "../../../ir/value.ts";
import { apply, cast, minus, ONE, plus, ZERO } from "../../terms.ts";
import {
  cheapened,
  elementOf,
  forEachPosition,
  listOf,
  offsetOf,
  positionsOf,
  requireConformance,
  scalar,
  sizeOf,
  temporaryFor,
  type Operand,
} from "../lower/operand.ts";
import { binary, calculate, compare } from "../lower/operators.ts";
import { hugeOf, isNumeric } from "../lower/types.ts";
import type { Call, Intrinsic, Intrinsics, TypeClass } from "./call.ts";

/** What is reduced: every element, or those of a mask, over one dimension or over all. */
interface Choice {
  readonly dimension?: number;
  readonly mask?: Operand;
}

/** A mask may stand in the place of DIM. */
function choiceOf(call: Call, array: Operand): Choice {
  const misplaced = call.optional("dim")?.type === "bool";
  const mask = call.optional(misplaced ? "dim" : "mask", "LOGICAL");
  if (mask && mask.shape.length > 0) requireConformance(call.build, array.shape, mask.shape, call.span);
  return {
    dimension: misplaced ? undefined : call.dimension(array.shape.length),
    mask: mask === array ? undefined : mask,
  };
}

/** The part of a list, one entry for each dimension, that the result of a reduction keeps. */
const kept = <T>(list: readonly T[], { dimension }: Choice): T[] =>
  dimension === undefined ? [] : list.toSpliced(dimension, 1);

/** Emits `t = t op element` for each element in storage order: the form that the compiler knows as a reduction. */
function fold({ build, name }: Call, operator: Operator, start: Term, array: Operand, choice: Choice = {}): Operand {
  const { type } = start;
  const [shape, origins] = [kept(array.shape, choice), array.origins && kept(array.origins, choice)];
  const only = shape.length === 0 ? build.temporary(type, name.toLowerCase()) : undefined;
  const totals = only ? { type, shape, at: () => only } : temporaryFor(build, { type, shape, origins });
  forEachPosition(build, totals, (positions) => build.assign(totals.at(positions), start));
  forEachPosition(build, array, (positions) => {
    const total = totals.at(kept(positions, choice));
    const take = (): void => build.assign(total, apply(operator, type, total, cast(array.at(positions), type)));
    if (choice.mask) build.when(elementOf(choice.mask, positions), take);
    else take();
  });
  return totals;
}

function folding(operator: Operator, wanted: TypeClass, start: (type: ValueType, call: Call) => Term): Intrinsic {
  const first = wanted === "LOGICAL" ? "mask" : "array";
  const lower = (call: Call): Operand => {
    const array = call.array(first, wanted);
    return fold(call, operator, start(array.type, call), array, choiceOf(call, array));
  };
  return [first === "mask" ? "mask dim kind" : "array dim mask", lower];
}

function leastOf(type: ValueType): Term {
  const negated = apply("negate", type, hugeOf(type));
  return isFloat(type) ? negated : calculate("subtract", negated, cast(ONE, type));
}

/** FINDLOC, and MAXLOC and MINLOC as the search for an extreme value. The search is the least of the matches' offsets. */
function locating(parameters: string, extreme?: "max" | "min"): Intrinsic {
  const lower = (call: Call): Operand => {
    const { build } = call;
    const array = cheapened(build, call.array("array", extreme ? "a number" : "anything"));
    const [choice, type] = [choiceOf(call, array), call.kind("integer", "int32")];
    const back = call.optional("back", "LOGICAL")?.at([]);
    const sought = extreme
      ? fold(call, extreme, extreme === "max" ? leastOf(array.type) : hugeOf(array.type), array, choice)
      : call.operand("value");
    const comparable = sought.type === array.type || (isNumeric(sought.type) && isNumeric(array.type));
    if (!comparable || (!extreme && sought.shape.length > 0)) call.fail("needs one value of the array's type");
    const searched = <T>(list: readonly T[]): readonly T[] =>
      choice.dimension === undefined ? list : [list[choice.dimension]];
    const [shape, none] = [searched(array.shape), hugeOf("int32")];
    const size = sizeOf(shape);
    const directed = (offset: Term): Term =>
      back ? apply("select", "int32", back, minus(minus(size, ONE), offset), offset) : offset;
    const key = (positions: readonly Term[]): Term => {
      const offset = directed(offsetOf(searched(positions), shape));
      const matches = compare(build, "equal", array.at(positions), elementOf(sought, kept(positions, choice)));
      // If every element is a NaN, the first one counts as the extreme.
      return apply("select", "int32", matches, offset, extreme ? plus(offset, size) : none);
    };
    const least = fold(call, "min", none, { ...array, type: "int32", at: key }, choice);
    const places = (found: Term): Term[] =>
      positionsOf(directed(apply("remainder", "int32", found, size)), shape).map((position) =>
        cast(apply("select", "int32", apply("equal", "bool", found, none), ZERO, plus(position, ONE)), type),
      );
    return choice.dimension === undefined
      ? listOf(build, places(least.at([])), type)
      : call.each([least], type, (found) => places(found)[0]);
  };
  return [parameters, lower];
}

/** The sum of products, or for LOGICALs whether any pair is true. */
function inner(call: Call, a: Operand, b: Operand): Term {
  const logical = a.type === "bool";
  const products = binary(call.build, logical ? ".and." : "*", a, b, call.span);
  return fold(call, logical ? "or" : "add", constant(0, products.type), products).at([]);
}

function matmul(call: Call): Operand {
  const { build } = call;
  const [a, b] = ["matrix_a", "matrix_b"].map((name) => cheapened(build, call.array(name)));
  const [left, right] = [a.shape.length, b.shape.length];
  if (left > 2 || right > 2 || left + right < 3) call.fail("needs two matrices, or a matrix and a vector");
  requireConformance(build, a.shape.slice(-1), b.shape.slice(0, 1), call.span);
  const line = { shape: a.shape.slice(-1), origins: a.origins?.slice(-1), like: a.like };
  const at = (positions: readonly Term[]): Term =>
    inner(
      call,
      { ...line, type: a.type, at: ([k]) => a.at([...positions.slice(0, left - 1), k]) },
      { ...line, type: b.type, at: ([k]) => b.at([k, ...positions.slice(left - 1)]) },
    );
  const shape = [...a.shape.slice(0, -1), ...b.shape.slice(1)];
  return { type: build.probe(() => at([ZERO, ZERO].slice(0, shape.length))).result.type, shape, at };
}

export const REDUCTIONS: Intrinsics = {
  sum: folding("add", "a number", (type) => constant(0, type)),
  product: folding("multiply", "a number", (type) => constant(1, type)),
  maxval: folding("max", "a number", leastOf),
  minval: folding("min", "a number", hugeOf),
  any: folding("or", "LOGICAL", (type) => constant(0, type)),
  all: folding("and", "LOGICAL", (type) => constant(1, type)),
  count: folding("add", "LOGICAL", (_, call) => constant(0, call.kind("integer", "int32"))),
  norm2: [
    "x dim",
    (call) => {
      const x = call.array("x", "a real");
      const squares = call.each([x], x.type, (element) => calculate("multiply", element, element));
      return call.each([fold(call, "add", constant(0, x.type), squares, choiceOf(call, x))], x.type, (sum) =>
        apply("sqrt", x.type, sum),
      );
    },
  ],
  maxloc: locating("array dim mask kind back", "max"),
  minloc: locating("array dim mask kind back", "min"),
  findloc: locating("array value dim mask kind back"),
  dot_product: [
    "vector_a vector_b",
    (call) => scalar(inner(call, call.array("vector_a", "anything", 1), call.array("vector_b", "anything", 1))),
  ],
  matmul: ["matrix_a matrix_b", matmul],
};
