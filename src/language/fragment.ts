import { refuse, type Span } from "../ir/diagnostic.ts";
import { constant, read } from "../ir/expression.ts";
import type { Constant, ScalarVariable } from "../ir/program.ts";
import type { Action, Bounds, Handle, Term, Unit } from "../ir/unit.ts";
import { isFloat, type ValueType } from "../ir/value.ts";
import { hull, Survey, type Need, type Range } from "./fragment-survey.ts";
import type { Size } from "./parsed.ts";
import { apply, cast, ONE } from "./terms.ts";

/** An array that a fragment uses but never fills. */
export interface FreeArray {
  readonly handle: Handle;
  readonly type: ValueType;
  readonly span: Span;
  /** One entry for each dimension, with its bounds if the source gives them. */
  readonly declared?: readonly (Required<Bounds> | undefined)[];
}

const DEFAULT_EXTENT = 64;
const RIM = 4;
const LARGEST = 2 ** 31 - 1;

/** The first value of a name that a fragment reads but never sets. Its spelling is the only clue to what it means. */
export function freeScalar(
  name: string,
  type: ValueType,
  span: Span,
  override?: string,
): { value: Constant; size: Size } {
  const integer = /^t$|step|iter|^n?_?t(max|end)?$|^maxit/i.test(name) ? 10 : DEFAULT_EXTENT;
  const float = /^(tol|eps)/i.test(name) ? 0.001 : 0.25;
  const value = override === undefined ? (isFloat(type) ? float : integer) : Number(override.replace(/d/i, "e"));
  if (!Number.isFinite(value) || (!isFloat(type) && (value | 0) !== value)) {
    refuse("option", `${name} has to be ${isFloat(type) ? "a number" : "an integer"}, not ${override}`, span);
  }
  return { value: cast(constant(value, "float64"), type) as Constant, size: { name, value, span } };
}

/** Allocates the arrays, each as large as `body` needs, and fills them with seeded data. To be run before `body`. */
export function supplyArrays(
  arrays: readonly FreeArray[],
  body: readonly Action[],
  language: Unit["language"],
): Action[] {
  if (arrays.length === 0) return [];
  const origin = language === "c" ? 0 : 1;
  const needs = new Map(
    arrays.map(({ handle, declared = [] }): [Handle, Need] => [
      handle,
      { dimensions: declared.map(() => hull()), elements: 0 },
    ]),
  );
  const survey = new Survey(needs, origin);
  survey.walk(body);
  // Integers may be used as subscripts, so they are kept below the shortest extent.
  const extents = [...needs.values()].flatMap(({ dimensions }) => dimensions.map(([, most]) => most - origin + 1));
  const usual = extents.filter((extent) => extent > 2);
  const shortest = usual.length > 0 ? Math.min(...usual) : DEFAULT_EXTENT;
  survey.data = [1, shortest - 1];
  // Twice more, for values that come round a loop.
  survey.walk(body);
  survey.walk(body);

  const shapes = [...needs.values()].map((need) => shapeOf(need, origin, shortest));
  const uppers = new Set(shapes.flat().map(([, upper]) => upper));
  const { span } = arrays[0];
  const seed: ScalarVariable = { kind: "scalar", name: "seed", type: "int32", temporary: true };
  const supplied = arrays.flatMap((array, number): Action[] => {
    const declared = array.declared?.map(
      (bounds) => bounds && hull(survey.range(bounds.lower), survey.range(bounds.upper)),
    );
    const dimensions = shapes[number].map((range, d) => {
      const [lower, upper] = (declared?.[d] ?? widened(range, uppers)).map((end) =>
        constant(Math.max(-LARGEST, Math.min(Math.ceil(end), LARGEST))),
      );
      return { lower, upper };
    });
    const start = apply("add", "int32", read(seed), constant(number * 101));
    const allocate: Action = { kind: "allocate", target: array.handle, type: array.type, dimensions, span: array.span };
    return [allocate, fill(array, dimensions, start, shortest, language)];
  });
  const measured: Action[] = survey.measures ? [] : [{ kind: "measure", on: true, span }];
  return [
    { kind: "call", routine: { name: "seed", reads: [], writes: [] }, operands: [], result: seed, span },
    ...supplied,
    ...measured,
  ];
}

/** Arrays that differ only by a stencil's rim get one shape, and so one layout. */
function widened([lower, upper]: Range, uppers: ReadonlySet<number>): Range {
  const wider = Array.from({ length: upper > 2 * RIM ? RIM : 0 }, (_, i) => upper + i + 1);
  return [lower, wider.findLast((candidate) => uppers.has(candidate)) ?? upper];
}

function shapeOf({ dimensions, elements, reshaped }: Need, origin: number, usual: number): Range[] {
  const shape = (dimensions.length > 0 ? dimensions : [hull()]).map(([least, most]): Range =>
    Number.isNaN(most)
      ? [origin, origin + usual - 1]
      : [reshaped ? origin : Math.min(least, origin), Math.max(most, origin)],
  );
  const slowest = origin === 0 ? 0 : shape.length - 1;
  const plane = shape.reduce((count, [lower, upper], d) => (d === slowest ? count : count * (upper - lower + 1)), 1);
  const [lower, upper] = shape[slowest];
  return shape.with(slowest, [lower, Math.max(upper, lower + Math.ceil(elements / plane) - 1)]);
}

/** Each value is a function of its subscripts, so that every rank can fill its own part. */
function fill(
  { handle, type, span }: FreeArray,
  dimensions: readonly Required<Bounds>[],
  start: Term,
  limit: number,
  language: Unit["language"],
): Action {
  const wrap = (operator: "add" | "multiply" | "remainder", a: Term, b: Term | number): Term =>
    apply(operator, "uint32", cast(a, "uint32"), cast(typeof b === "number" ? constant(b) : b, "uint32"));
  const indices = dimensions.map((_, d): ScalarVariable => ({
    kind: "scalar",
    name: `i${d + 1}`,
    type: "int32",
    temporary: true,
  }));
  const mixed = wrap(
    "remainder",
    indices.reduce((sum, index) => wrap("multiply", wrap("add", sum, read(index)), 40503), start),
    65521,
  );
  const noise = wrap("multiply", mixed, mixed);
  const value = isFloat(type)
    ? apply("divide", type, cast(wrap("add", wrap("remainder", noise, 1021), 1), type), constant(1024, type))
    : cast(
        type === "bool"
          ? wrap("remainder", mixed, 2)
          : wrap("add", wrap("remainder", wrap("remainder", noise, 65537), limit - 1), 1),
        type,
      );
  const assign: Action = {
    kind: "assign",
    target: { kind: "access", type, of: handle, subscripts: indices.map(read), span },
    value,
    span,
  };
  const loops = indices.map((index, d) => ({ index, first: dimensions[d].lower, last: dimensions[d].upper }));
  return (language === "c" ? loops.toReversed() : loops).reduce<Action>(
    (inner, loop) => ({ kind: "loop", ...loop, step: ONE, body: [inner], span }),
    assign,
  );
}
