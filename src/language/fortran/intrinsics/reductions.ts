import { constant } from "../../../ir/expression.ts";
import type { Operator } from "../../../ir/operators.ts";
import type { Term } from "../../../ir/unit.ts";
import { isFloat, type ValueType } from "../../../ir/value.ts";
import { apply, cast, ONE, plus, ZERO } from "../../terms.ts";
import type { Builder } from "../lower/builder.ts";
import {
  cheapened,
  elementOf,
  forEachPosition,
  listOf,
  requireConformance,
  scalar,
  type Operand,
} from "../lower/operand.ts";
import { binary, calculate, compare } from "../lower/operators.ts";
import { hugeOf } from "../lower/types.ts";
import type { Call, Intrinsic, Intrinsics, TypeClass } from "./call.ts";

/** Emits loops that show `visit` each element to be reduced, with its positions along the reduced dimensions. */
type Sweep = (visit: (element: Term, positions: readonly Term[]) => void) => void;

/** Reduces over the dimension DIM for each element of the result, or at once over all dimensions. */
function reduce(call: Call, array: Operand, type: ValueType, result: (sweep: Sweep) => Term): Operand {
  const { build } = call;
  const { dimension, mask } = choiceOf(call, array);
  const sweep =
    (space: Pick<Operand, "shape" | "origins">, whole: (positions: readonly Term[]) => readonly Term[]): Sweep =>
    (visit) =>
      forEachPosition(build, space, (positions) => {
        const take = (): void => visit(array.at(whole(positions)), positions);
        if (mask) build.when(elementOf(mask, whole(positions)), take);
        else take();
      });
  if (dimension === undefined || array.shape.length === 1)
    return scalar(result(sweep(array, (positions) => positions)));
  const line = { shape: [array.shape[dimension]], origins: array.origins?.slice(dimension) };
  return {
    type,
    shape: array.shape.toSpliced(dimension, 1),
    origins: array.origins?.toSpliced(dimension, 1),
    at: (outer) => result(sweep(line, ([position]) => outer.toSpliced(dimension, 0, position))),
  };
}

/** A mask may stand in the place of DIM. */
function choiceOf(call: Call, array: Operand): { dimension?: number; mask?: Operand } {
  const misplaced = call.optional("dim")?.type === "bool";
  const mask = call.optional(misplaced ? "dim" : "mask", "LOGICAL");
  if (mask && mask.shape.length > 0) requireConformance(call.build, array.shape, mask.shape, call.span);
  return {
    dimension: misplaced ? undefined : call.dimension(array.shape.length),
    mask: mask === array ? undefined : mask,
  };
}

function accumulate(build: Builder, operator: Operator, start: Term, name: string, sweep: Sweep): Term {
  const total = build.copy(start, name);
  sweep((element) => build.assign(total, apply(operator, total.type, total, element)));
  return total;
}

function folding(operator: Operator, wanted: TypeClass, start: (type: ValueType) => Term): Intrinsic {
  const first = wanted === "LOGICAL" ? "mask" : "array";
  const lower = (call: Call): Operand => {
    const array = call.array(first, wanted);
    return reduce(call, array, array.type, (sweep) =>
      accumulate(call.build, operator, start(array.type), call.name.toLowerCase(), sweep),
    );
  };
  return [first === "mask" ? "mask dim" : "array dim mask", lower];
}

function leastOf(type: ValueType): Term {
  const negated = apply("negate", type, hugeOf(type));
  return isFloat(type) ? negated : calculate("subtract", negated, cast(ONE, type));
}

/** MAXLOC, MINLOC and FINDLOC. */
function locating(parameters: string, wanted: TypeClass, operator: "greater" | "less" | "equal"): Intrinsic {
  const lower = (call: Call): Operand => {
    const { build } = call;
    const array = call.array("array", wanted);
    const [type, back] = [call.kind("integer", "int32"), call.optional("back", "LOGICAL")?.at([])];
    const sought = operator === "equal" ? call.operand("value").at([]) : undefined;
    const along = choiceOf(call, array).dimension !== undefined;
    let places: Term[] = [];
    const found = reduce(call, array, type, (sweep) => {
      const best = sought ?? build.copy(cast(ZERO, array.type), "best");
      const located = Array.from({ length: along ? 1 : array.shape.length }, () =>
        build.copy(cast(ZERO, type), "place"),
      );
      sweep((element, positions) => {
        const [none, ties] = [
          apply("equal", "bool", located[0], cast(ZERO, type)),
          compare(build, "equal", element, best),
        ];
        const or = (a: Term, b?: Term): Term => (b ? apply("or", "bool", a, b) : a);
        const better = sought
          ? apply("and", "bool", ties, or(none, back))
          : or(or(none, compare(build, operator, element, best)), back && apply("and", "bool", back, ties));
        build.when(better, () => {
          if (!sought && best.kind === "scalar") build.assign(best, element);
          located.forEach((place, d) => build.assign(place, plus(positions[d], ONE)));
        });
      });
      places = located;
      return located[0];
    });
    return along ? found : listOf(build, places, type);
  };
  return [parameters, lower];
}

/** The sum of products, or for LOGICALs whether any pair is true. */
function inner(call: Call, a: Operand, b: Operand): Term {
  const logical = a.type === "bool";
  const products = binary(call.build, logical ? ".and." : "*", a, b, call.span);
  const sweep: Sweep = (visit) =>
    forEachPosition(call.build, products, (positions) => visit(products.at(positions), positions));
  return accumulate(call.build, logical ? "or" : "add", constant(0, products.type), "sum", sweep);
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
  count: [
    "mask dim kind",
    (call) => {
      const type = call.kind("integer", "int32");
      return reduce(call, call.array("mask", "LOGICAL"), type, (sweep) =>
        accumulate(call.build, "add", constant(0, type), "count", (visit) =>
          sweep((element, at) => visit(cast(element, type), at)),
        ),
      );
    },
  ],
  norm2: [
    "x dim",
    (call) => {
      const x = call.array("x", "a real");
      return reduce(call, x, x.type, (sweep) => {
        const squares: Sweep = (visit) => sweep((element, at) => visit(calculate("multiply", element, element), at));
        return apply("sqrt", x.type, accumulate(call.build, "add", constant(0, x.type), "sum", squares));
      });
    },
  ],
  maxloc: locating("array dim mask kind back", "a number", "greater"),
  minloc: locating("array dim mask kind back", "a number", "less"),
  findloc: locating("array value dim mask kind back", "anything", "equal"),
  dot_product: [
    "vector_a vector_b",
    (call) => scalar(inner(call, call.array("vector_a", "anything", 1), call.array("vector_b", "anything", 1))),
  ],
  matmul: ["matrix_a matrix_b", matmul],
};
