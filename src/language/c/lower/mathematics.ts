import type { Operator } from "../../../ir/operators.ts";
import type { ValueType } from "../../../ir/value.ts";

/** A function that is an operator of the IR. Without a type, it takes that of its arguments. */
export interface Mathematical {
  readonly operator: Operator;
  readonly count: number;
  readonly type?: ValueType;
}

const UNARY = `floor ceil trunc round sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh
  asinh acosh atanh`.split(/\s+/) as Operator[];

const BINARY: Record<string, Operator> = {
  pow: "power",
  fmod: "remainder",
  fmin: "min",
  fmax: "max",
  copysign: "copySign",
  hypot: "hypot",
  atan2: "atan2",
};

function inEachPrecision(name: string, operator: Operator, count: number): [string, Mathematical][] {
  return ["", "f", "l"].map((suffix) => [
    name + suffix,
    { operator, count, type: suffix === "f" ? "float32" : "float64" },
  ]);
}

export const MATHEMATICS: ReadonlyMap<string, Mathematical> = new Map([
  ...UNARY.flatMap((name) => inEachPrecision(name, name, 1)),
  ...inEachPrecision("fabs", "abs", 1),
  ...Object.entries(BINARY).flatMap(([name, operator]) => inEachPrecision(name, operator, 2)),
  ["abs", { operator: "abs", count: 1, type: "int32" }],
  ["labs", { operator: "abs", count: 1, type: "int64" }],
  ["llabs", { operator: "abs", count: 1, type: "int64" }],
  // Not in C's library, but loop nests in papers and slides take them for granted.
  ["min", { operator: "min", count: 2 }],
  ["MIN", { operator: "min", count: 2 }],
  ["max", { operator: "max", count: 2 }],
  ["MAX", { operator: "max", count: 2 }],
]);
