import type { Span } from "../../ir/diagnostic.ts";
import { BYTES, isFloat, isInteger, type ValueType } from "../../ir/value.ts";
import type { Expression, Variable } from "./tree.ts";

/** Qualifiers change nothing that a valid program computes, so they are dropped. */
export type Type =
  | NumberType
  | PointerType
  | ArrayType
  | StructType
  | FunctionType
  /** A `stream` is what a `FILE *` points to. */
  | { readonly kind: "void" | "stream" }
  /** Becomes the type of the expression once that has been lowered. */
  | { readonly kind: "typeof"; readonly of: Expression }
  | { readonly kind: "unsupported"; readonly message: string };

export interface NumberType {
  readonly kind: "number";
  readonly type: ValueType;
  /** `_Bool`, which is stored as a byte. */
  readonly boolean?: boolean;
  /** For a kind of `char`: names its declarator, so that those used as strings can be told from small numbers. */
  readonly origin?: string;
}

export interface PointerType {
  readonly kind: "pointer";
  readonly to: Type;
}

export interface ArrayType {
  readonly kind: "array";
  readonly of: Type;
  /** An initializer supplies one that was left out. */
  length?: Expression;
  /** Declared outside any function, so that its length is settled before the program starts. */
  readonly global?: boolean;
}

export interface StructType {
  readonly kind: "struct";
  readonly name: string;
  /** Absent until the struct is defined. */
  fields?: readonly Field[];
  weight?: number;
}

export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly span: Span;
}

export interface FunctionType {
  readonly kind: "function";
  readonly result: Type;
  /** Absent for `f()`, which says nothing about them. */
  readonly parameters?: readonly Variable[];
  readonly variadic?: boolean;
}

export const numberType = (type: ValueType): NumberType => ({ kind: "number", type });
export const pointerTo = (to: Type): PointerType => ({ kind: "pointer", to });

export const VOID: Type = { kind: "void" };
export const [INT, LONG, SIZE, DOUBLE] = (["int32", "int64", "uint64", "float64"] as const).map(numberType);

/** The origin of the characters of literals and of the library. */
export const TEXT = "text";
export const STRING = pointerTo({ kind: "number", type: "int8", origin: TEXT });
export const STREAM = pointerTo({ kind: "stream" });

export const isIntegerType = (type: Type): boolean => type.kind === "number" && isInteger(type.type);

/** The integer promotions. */
export const promoted = (type: ValueType): ValueType => (BYTES[type] < 4 ? "int32" : type);

const BY_RANK: readonly ValueType[] = ["float64", "float32", "uint64", "int64", "uint32"];

/** The usual arithmetic conversions. */
export const common = (a: ValueType, b: ValueType): ValueType =>
  BY_RANK.find((type) => type === a || type === b) ?? "int32";

/** A parameter written as an array or a function is a pointer. */
export function adjusted(type: Type): Type {
  if (type.kind === "array") return pointerTo(type.of);
  return type.kind === "function" ? pointerTo(type) : type;
}

/** What an array holds, however many dimensions it has. */
export const elementOf = (type: Type): Type => (type.kind === "array" ? elementOf(type.of) : type);

/** How many types it is made of. A struct behind a pointer does not count. */
export function weightOf(type: Type): number {
  if (type.kind === "pointer") return type.to.kind === "struct" ? 1 : 1 + weightOf(type.to);
  if (type.kind === "array") return 1 + weightOf(type.of);
  return type.kind === "struct" ? (type.weight ?? 1) : 1;
}

/** The type with its characters, if it is made of any, given a new origin. */
export function withOrigin(type: Type, origin: string): Type {
  if (type.kind === "pointer") return pointerTo(withOrigin(type.to, origin));
  if (type.kind === "array") return { ...type, of: withOrigin(type.of, origin) };
  return type.kind === "number" && BYTES[type.type] === 1 && !type.boolean ? { ...type, origin } : type;
}

const INTEGER_NAMES: Record<number, string> = { 1: "char", 2: "short", 4: "int", 8: "long" };

export function describe(type: Type): string {
  switch (type.kind) {
    case "number":
      if (isFloat(type.type)) return type.type === "float32" ? "float" : "double";
      return type.boolean ? "bool" : (type.type.startsWith("u") ? "unsigned " : "") + INTEGER_NAMES[BYTES[type.type]];
    case "pointer":
      return `pointer to ${describe(type.to)}`;
    case "array":
      return `array of ${describe(type.of)}`;
    case "struct":
      return `struct ${type.name}`.trim();
    default:
      return type.kind === "stream" ? "FILE" : type.kind;
  }
}
