import { mayFail } from "../../ir/expression.ts";
import { semanticsOf, type Operator } from "../../ir/operators.ts";
import type { Operation } from "../../ir/program.ts";
import { BYTES, isFloat, isInteger } from "../../ir/value.ts";
import type { Script } from "./script.ts";

type Symbols = Partial<Record<Operator, string>>;

const TESTS: Symbols = {
  equal: "===",
  notEqual: "!==",
  less: "<",
  lessOrEqual: "<=",
  greater: ">",
  greaterOrEqual: ">=",
};
const FLOAT: Symbols = { add: "+", subtract: "-", multiply: "*", divide: "/" };
const INT32: Symbols = { ...FLOAT, remainder: "%", bitAnd: "&", bitOr: "|", bitXor: "^" };

/** The commonest operations are written out, because a large loop would exhaust the engine's budget for inlining. */
export function operationCode(expression: Operation, operands: readonly string[], script: Script): string {
  const { operator, type } = expression;
  const [a, b, c] = operands;
  const from = expression.operands[expression.operands.length - 1].type;
  const rounded = (code: string): string => (type === "float32" ? `Math.fround(${code})` : `(${code})`);

  if (TESTS[operator]) return `(${a}${TESTS[operator]}${b}?1:0)`;
  if (operator === "select") return `(${a}?${b}:${c})`;
  if (operator === "and") return `(${a}&&${b})`;
  if (operator === "or") return `(${a}||${b})`;
  if (isFloat(type)) {
    if (FLOAT[operator]) return rounded(`${a}${FLOAT[operator]}${b}`);
    if (operator === "negate") return `(-${a})`;
    if (operator === "abs" || operator === "sqrt") return rounded(`Math.${operator}(${a})`);
    if (operator === "convert" && (isFloat(from) || BYTES[from] <= 4)) return rounded(a);
  }
  if (type === "int32" && INT32[operator] && !mayFail(expression)) {
    return operator === "multiply" ? `Math.imul(${a},${b})` : `(${a}${INT32[operator]}${b}|0)`;
  }
  if (operator === "convert" && type === "int64" && isInteger(from) && BYTES[from] <= 4) return a;
  return `${script.bind(semanticsOf(operator, type, from))}(${operands.join()})`;
}
