import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Operator } from "../../../ir/operators.ts";
import type { Term } from "../../../ir/unit.ts";
import { isFloat, isInteger } from "../../../ir/value.ts";
import { apply, cast, ZERO } from "../../terms.ts";
import type { Builder } from "./builder.ts";
import { elementwise, type Operand } from "./operand.ts";
import { pure } from "./routines.ts";
import { commonType, isNumeric, nameOfType, text } from "./types.ts";

const table = (entries: Partial<Record<Operator, string>>): Map<string, Operator> =>
  new Map(
    Object.entries(entries).flatMap(([operator, spellings]) =>
      spellings.split(" ").map((spelling) => [spelling, operator as Operator]),
    ),
  );

const ARITHMETIC = table({ add: "+", subtract: "-", multiply: "*", divide: "/", power: "**" });
const LOGICAL = table({ and: ".and.", or: ".or.", equal: ".eqv.", notEqual: ".neqv. .xor." });
const RELATIONAL = table({
  equal: "== .eq.",
  notEqual: "/= .ne.",
  less: "< .lt.",
  lessOrEqual: "<= .le.",
  greater: "> .gt.",
  greaterOrEqual: ">= .ge.",
});

export function unary(build: Builder, spelling: string, operand: Operand, span: Span): Operand {
  const { type } = operand;
  if (spelling === ".not." ? type !== "bool" : !isNumeric(type)) {
    refuse("type", `${spelling.toUpperCase()} cannot be applied to ${nameOfType(type)}`, span);
  }
  const compute = (term: Term): Term =>
    spelling === "+" ? term : apply(spelling === "-" ? "negate" : "not", type, term);
  return elementwise(build, [operand], type, compute, span);
}

export function binary(build: Builder, spelling: string, left: Operand, right: Operand, span: Span): Operand {
  const [arithmetic, logical, relational] = [ARITHMETIC, LOGICAL, RELATIONAL].map((operators) =>
    operators.get(spelling),
  );
  const numeric = isNumeric(left.type) && isNumeric(right.type);
  const [bools, texts] = ["bool", "text"].map((type) => left.type === type && right.type === type);
  const [both, common] = [[left, right], commonType(left.type, right.type)];
  if (arithmetic && numeric) return elementwise(build, both, common, (a, b) => calculate(arithmetic, a, b), span);
  if (logical && bools) return elementwise(build, both, "bool", (a, b) => apply(logical, "bool", a, b), span);
  if (relational && (numeric || texts))
    return elementwise(build, both, "bool", (a, b) => compare(build, relational, a, b), span);
  if (spelling === "//" && texts) return elementwise(build, both, "text", (a, b) => concatenate(build, a, b), span);
  const hint = relational && bools ? "; use .EQV. or .NEQV." : "";
  return refuse(
    "type",
    `${spelling.toUpperCase()} cannot join ${nameOfType(left.type)} and ${nameOfType(right.type)}${hint}`,
    span,
  );
}

export function calculate(operator: Operator, a: Term, b: Term): Term {
  const type = commonType(a.type, b.type);
  if (operator !== "power" || !isFloat(type) || !isInteger(b.type))
    return apply(operator, type, cast(a, type), cast(b, type));
  // gfortran rounds a constant power only once.
  const known = a.kind === "constant" && b.kind === "constant";
  return known ? cast(apply(operator, "float64", cast(a, "float64"), b), type) : apply(operator, type, a, b);
}

export function compare(build: Builder, operator: Operator, a: Term, b: Term): Term {
  if (a.type === "text") return apply(operator, "bool", build.call(pure("compare"), "int32", a, b), ZERO);
  const type = commonType(a.type, b.type);
  return apply(operator, "bool", cast(a, type), cast(b, type));
}

export function concatenate(build: Builder, a: Term, b: Term): Term {
  if (a.kind === "constant" && b.kind === "constant") return text(`${a.value}${b.value}`);
  return build.call(pure("concatenate"), "text", a, b);
}
