import { constant } from "../../../ir/expression.ts";
import type { Operator } from "../../../ir/operators.ts";
import type { Term } from "../../../ir/unit.ts";
import type { ValueType } from "../../../ir/value.ts";
import { cast, numberOf } from "../../terms.ts";
import { lengthOf, scalar } from "../lower/operand.ts";
import { compare } from "../lower/operators.ts";
import { pure } from "../lower/routines.ts";
import { text } from "../lower/types.ts";
import { named, type Intrinsic, type Intrinsics, type TypeClass } from "./call.ts";

const WANTED = new Map<string, TypeClass>([
  ["i", "an integer"],
  ["ncopies", "an integer"],
  ["back", "LOGICAL"],
]);

/** A routine of the library. `known` may give its value at once, so that it can stand in a constant expression. */
function library(
  routine: string,
  parameters: string,
  type: ValueType,
  known?: (term: Term) => Term | undefined,
): Intrinsic {
  return [
    `${parameters} kind`,
    (call) => {
      const names = parameters.split(" ").filter((name) => name !== "back" || call.given.has(name));
      const result = type === "int32" ? call.kind("integer", type) : type;
      const operands = names.map((name) => call.operand(name, WANTED.get(name) ?? "CHARACTER"));
      return call.each(operands, result, (...terms) =>
        cast(known?.(terms[0]) ?? call.build.call(pure(routine), type, ...terms), result),
      );
    },
  ];
}

const ordering = (operator: Operator): Intrinsic => [
  "string_a string_b",
  (call) =>
    call.each([call.operand("string_a", "CHARACTER"), call.operand("string_b", "CHARACTER")], "bool", (a, b) =>
      compare(call.build, operator, a, b),
    ),
];

export const STRINGS: Intrinsics = {
  len: [
    "string kind",
    (call) => scalar(cast(lengthOf(call.build, call.operand("string", "CHARACTER")), call.kind("integer", "int32"))),
  ],
  ...named("len_trim lnblnk", () => library("trimmedLength", "string", "int32")),
  trim: library("trim", "string", "text"),
  adjustl: library("adjustLeft", "string", "text"),
  adjustr: library("adjustRight", "string", "text"),
  repeat: library("repeat", "string ncopies", "text"),
  index: library("index", "string substring back", "int32"),
  scan: library("scan", "string set back", "int32"),
  verify: library("verify", "string set back", "int32"),
  ...named("char achar", () =>
    library("character", "i", "text", (code) =>
      numberOf(code) === undefined ? undefined : text(String.fromCharCode(numberOf(code) ?? 0)),
    ),
  ),
  ...named("ichar iachar", () =>
    library("code", "c", "int32", (c) =>
      c.kind === "constant" ? constant(String(c.value).charCodeAt(0) || 0) : undefined,
    ),
  ),
  new_line: ["a", () => scalar(text("\n"))],
  lge: ordering("greaterOrEqual"),
  lgt: ordering("greater"),
  lle: ordering("lessOrEqual"),
  llt: ordering("less"),
};
