import type { Operator } from "../../ir/operators.ts";
import { BYTES, isFloat, type ValueType } from "../../ir/value.ts";

/** The value that changes nothing when it is folded in. */
export function identityOf(operator: Operator, type: ValueType): number {
  const bound = isFloat(type)
    ? Infinity
    : Math.min(Number.MAX_SAFE_INTEGER, 2 ** (8 * BYTES[type] - (type.startsWith("u") ? 0 : 1)) - 1);
  switch (operator) {
    case "min":
      return bound;
    case "max":
      return type.startsWith("u") ? 0 : -bound - 1;
    case "bitAnd":
      return type.startsWith("u") ? bound : -1;
    case "multiply":
    case "and":
      return 1;
    default:
      return isFloat(type) ? -0 : 0;
  }
}
