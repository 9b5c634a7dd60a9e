import { constant } from "../../../ir/expression.ts";
import type { Operator } from "../../../ir/operators.ts";
import type { Term } from "../../../ir/unit.ts";
import { BYTES, type ValueType } from "../../../ir/value.ts";
import { apply, cast, ONE, ZERO } from "../../terms.ts";
import { cheapened, type Operand } from "../lower/operand.ts";
import { calculate } from "../lower/operators.ts";
import { pure } from "../lower/routines.ts";
import { commonType } from "../lower/types.ts";
import { named, type Call, type Intrinsic, type Intrinsics, type TypeClass } from "./call.ts";

/** Applies a formula to arguments that are first brought to their common type. */
function formula(
  parameters: string,
  wanted: TypeClass,
  compute: (type: ValueType, ...terms: Term[]) => Term,
  result?: ValueType,
): Intrinsic {
  const lower = (call: Call): Operand => {
    const names = parameters === "..." ? [...new Set(["a1", "a2", ...call.given.keys()])] : parameters.split(" ");
    const operands = names.map((name) => call.operand(name, wanted));
    const type = operands.map((operand) => operand.type).reduce(commonType);
    return call.each(operands, result ?? type, (...terms) =>
      cast(compute(type, ...terms.map((term) => cast(term, type))), result ?? type),
    );
  };
  return [parameters, lower];
}

const operator = (name: Operator, parameters: string, wanted: TypeClass): Intrinsic =>
  formula(parameters, wanted, (type, ...terms) => apply(name, type, ...terms));

const extreme = (name: "min" | "max", result?: ValueType): Intrinsic =>
  formula("...", "a number", (type, ...terms) => terms.reduce((a, b) => apply(name, type, a, b)), result);

/** Converts to the kind asked for, after rounding if there is an operator for that. */
function conversion(base: "integer" | "real", otherwise?: ValueType, rounding?: Operator): Intrinsic {
  const lower = (call: Call): Operand => {
    const operand = call.operand("a", rounding ? "a real" : "a number");
    const type = call.kind(base, otherwise ?? operand.type);
    return call.each([operand], type, (term) => cast(rounding ? apply(rounding, term.type, term) : term, type));
  };
  return ["a kind", lower];
}

/** An operation on the bits of `i`, with counts of any kind after it. */
function bits(
  parameters: string,
  compute: (type: ValueType, i: Term, ...counts: Term[]) => Term,
  result?: ValueType,
): Intrinsic {
  const lower = (call: Call): Operand => {
    const operands = parameters.split(" ").map((name) => call.operand(name, "an integer"));
    const { type } = operands[0];
    return call.each(operands, result ?? type, (i, ...counts) =>
      compute(type, i, ...counts.map((count) => cast(count, "int32"))),
    );
  };
  return [parameters, lower];
}

const bit = (type: ValueType, position: Term): Term => apply("shiftLeft", type, cast(ONE, type), position);

/** A shift that fills with zeros, and gives zero from the type's width on. */
function shift(direction: "shiftLeft" | "shiftRight", type: ValueType, i: Term, count: Term): Term {
  const unsigned = `u${type}` as ValueType;
  const shifted = cast(apply(direction, unsigned, cast(i, unsigned), count), type);
  return apply("select", type, apply("less", "bool", count, constant(8 * BYTES[type])), shifted, cast(ZERO, type));
}

const MATHEMATICS = [
  "sqrt",
  "exp",
  "log",
  "log10",
  "sin",
  "cos",
  "tan",
  "asin",
  "acos",
  "atan",
  "sinh",
  "cosh",
  "tanh",
  "asinh",
  "acosh",
  "atanh",
] as const;

export const ELEMENTAL: Intrinsics = {
  ...Object.fromEntries(
    MATHEMATICS.flatMap((name) => [name, `d${name}`].map((spelling) => [spelling, operator(name, "x", "a real")])),
  ),
  alog: operator("log", "x", "a real"),
  alog10: operator("log10", "x", "a real"),
  hypot: operator("hypot", "x y", "a real"),
  ...named("atan2 datan2", () => operator("atan2", "y x", "a real")),
  ...named("abs iabs dabs", () => operator("abs", "a", "a number")),
  ...named("mod amod dmod", () => operator("remainder", "a p", "a number")),
  modulo: operator("modulo", "a p", "a number"),
  ...named("sign isign dsign", () => operator("copySign", "a b", "a number")),
  ...named("dim idim ddim", () =>
    formula("x y", "a number", (type, x, y) => apply("max", type, calculate("subtract", x, y), cast(ZERO, type))),
  ),
  dprod: formula("x y", "a real", (_, x, y) => calculate("multiply", cast(x, "float64"), y), "float64"),
  ...named("max max0 amax1 dmax1", () => extreme("max")),
  ...named("min min0 amin1 dmin1", () => extreme("min")),
  amax0: extreme("max", "float32"),
  amin0: extreme("min", "float32"),
  max1: extreme("max", "int32"),
  min1: extreme("min", "int32"),
  ...named("int ifix idint", () => conversion("integer", "int32")),
  int8: conversion("integer", "int64"),
  ...named("nint idnint", () => conversion("integer", "int32", "round")),
  floor: conversion("integer", "int32", "floor"),
  ceiling: conversion("integer", "int32", "ceil"),
  ...named("real float sngl", () => conversion("real", "float32")),
  ...named("dble dfloat", () => conversion("real", "float64")),
  ...named("aint dint", () => conversion("real", undefined, "trunc")),
  ...named("anint dnint", () => conversion("real", undefined, "round")),
  logical: ["l kind", (call) => call.each([call.operand("l", "LOGICAL")], "bool", (term) => term)],
  ...named("isnan ieee_is_nan", () => formula("x", "a real", (_, x) => apply("notEqual", "bool", x, x), "bool")),
  ieee_is_finite: formula(
    "x",
    "a real",
    (type, x) => apply("less", "bool", apply("abs", type, x), constant(Infinity, type)),
    "bool",
  ),
  ...named("erf erfc gamma log_gamma derf derfc dgamma", (name) => [
    "x",
    (call) => {
      const x = call.operand("x", "a real");
      return call.each([x], x.type, (term) =>
        cast(call.build.call(pure(name.replace(/^d/, "")), "float64", term), x.type),
      );
    },
  ]),
  ...named("iand and", () => operator("bitAnd", "i j", "an integer")),
  ...named("ior or", () => operator("bitOr", "i j", "an integer")),
  ...named("ieor xor", () => operator("bitXor", "i j", "an integer")),
  not: operator("bitNot", "i", "an integer"),
  ...named("shiftl lshift", () => bits("i shift", (type, i, count) => shift("shiftLeft", type, i, count))),
  shiftr: bits("i shift", (type, i, count) => shift("shiftRight", type, i, count)),
  ...named("shifta rshift", () => bits("i shift", (type, i, count) => apply("shiftRight", type, i, count))),
  ishft: bits("i shift", (type, i, count) => {
    const [left, right] = [
      shift("shiftLeft", type, i, count),
      shift("shiftRight", type, i, apply("negate", "int32", count)),
    ];
    return apply("select", type, apply("less", "bool", count, ZERO), right, left);
  }),
  btest: bits(
    "i pos",
    (type, i, position) => apply("notEqual", "bool", apply("bitAnd", type, i, bit(type, position)), cast(ZERO, type)),
    "bool",
  ),
  ibset: bits("i pos", (type, i, position) => apply("bitOr", type, i, bit(type, position))),
  ibclr: bits("i pos", (type, i, position) => apply("bitAnd", type, i, apply("bitNot", type, bit(type, position)))),
  ibits: bits("i pos len", (type, i, position, length) =>
    apply(
      "bitAnd",
      type,
      shift("shiftRight", type, i, position),
      apply("bitNot", type, shift("shiftLeft", type, constant(-1, type), length)),
    ),
  ),
  merge: [
    "tsource fsource mask",
    (call) => {
      const [chosen, other] = ["tsource", "fsource"].map((name) => cheapened(call.build, call.operand(name)));
      if (chosen.type !== other.type) call.fail("needs two values of one type and kind");
      return call.each([chosen, other, call.operand("mask", "LOGICAL")], chosen.type, (a, b, mask) =>
        apply("select", chosen.type, mask, a, b),
      );
    },
  ],
};
