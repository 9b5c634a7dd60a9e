import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Constant } from "../../../ir/program.ts";
import type { Term } from "../../../ir/unit.ts";
import { BYTES, isFloat, isInteger, type ValueType } from "../../../ir/value.ts";
import { apply, ONE, ZERO } from "../../terms.ts";
import { NO_COMPLEX } from "../syntax/expressions.ts";
import type { TypeSyntax } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";
import type { Type } from "./symbols.ts";

export const isNumeric = (type: ValueType): boolean => isInteger(type) || isFloat(type);
export const text = (value: string): Constant => constant(value, "text");
export const truth = (value: boolean): Constant => constant(+value, "bool");

export function nameOfType(type: ValueType): string {
  if (!isNumeric(type)) return type === "bool" ? "LOGICAL" : "CHARACTER";
  return `${isFloat(type) ? "REAL" : "INTEGER"}(${BYTES[type]})`;
}

export function typeOfKind(base: "integer" | "real", kind: number, span: Span): ValueType {
  const types: ValueType[] = base === "real" ? ["float32", "float64"] : ["int8", "int16", "int32", "int64"];
  const type = types.find((candidate) => BYTES[candidate] === kind);
  const name = `${base.toUpperCase()}(${kind})`;
  if (kind === 10 || kind === 16) refuse("unsupported", `${name} is not supported; use kind 8`, span);
  return type ?? refuse("type", `there is no ${name}: the kinds are ${types.map((t) => BYTES[t]).join(", ")}`, span);
}

export function resolveType(scope: Scope, { base, kind, length, span }: TypeSyntax): Type {
  if (base === "complex") refuse("unsupported", NO_COMPLEX, span);
  if (base === "derived")
    refuse("unsupported", "a derived type is not supported here; work with the components one by one", span);
  if (base === "logical") return { type: "bool" };
  if (base !== "character") return { type: typeOfKind(base, kind ? scope.kind(kind) : 4, span) };
  if (length?.kind === "star" || length?.kind === "range") return { type: "text" };
  return { type: "text", length: length ? scope.build.hold(apply("max", "int32", scope.index(length), ZERO)) : ONE };
}

/** The type in which two numbers meet. */
export function commonType(a: ValueType, b: ValueType): ValueType {
  if (isFloat(a) !== isFloat(b)) return isFloat(a) ? a : b;
  return BYTES[a] >= BYTES[b] ? a : b;
}

export function hugeOf(type: ValueType): Term {
  if (isFloat(type)) return constant(type === "float32" ? (2 - 2 ** -23) * 2 ** 127 : Number.MAX_VALUE, type);
  return constant(type === "int64" ? 2n ** 63n - 1n : 2 ** (8 * BYTES[type] - 1) - 1, type);
}

/** A literal such as `12`, `1.5d-3`, `1.0_dp` or `z'ff'`. `real` is the type of a real that does not state one. */
export function numberLiteral(scope: Scope, spelling: string, span: Span, real: ValueType = "float32"): Constant {
  const based = /^([boz]).(.*).$/.exec(spelling);
  const [, digits, suffix] = /^([^_]*)(?:_(.*))?$/.exec(spelling) ?? [];
  const kind = suffix ? scope.kind({ kind: /^\d/.test(suffix) ? "number" : "name", text: suffix, span }) : undefined;
  if (based || /^\d+$/.test(digits)) {
    const type = typeOfKind("integer", kind ?? 4, span);
    const value = based ? parseInt(based[2], { b: 2, o: 8 }[based[1]] ?? 16) : Number(digits);
    if (!(value <= 2 ** (8 * BYTES[type] - 1))) {
      refuse("type", `${spelling} is too big for ${nameOfType(type)}${kind ? "" : "; add the kind _8"}`, span);
    }
    return constant(Number.isSafeInteger(value) ? value : BigInt(based ? value : digits), type);
  }
  const stated = digits.includes("q") ? 16 : digits.includes("d") ? 8 : kind;
  const type = stated === undefined ? real : typeOfKind("real", stated, span);
  const value = (type === "float32" ? Math.fround : Number)(Number(digits.replace("d", "e")));
  return Number.isFinite(value)
    ? constant(value, type)
    : refuse("type", `${spelling} is too big for ${nameOfType(type)}`, span);
}
