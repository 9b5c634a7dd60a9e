import { refuse } from "./diagnostic.ts";
import { BYTES, isInteger, type IntegerType, type Value, type ValueType } from "./value.ts";

const COMPARISONS = {
  equal: (a: Value, b: Value) => a === b,
  notEqual: (a: Value, b: Value) => a !== b,
  less: (a: Value, b: Value) => a < b,
  lessOrEqual: (a: Value, b: Value) => a <= b,
  greater: (a: Value, b: Value) => a > b,
  greaterOrEqual: (a: Value, b: Value) => a >= b,
};

const FLOAT_OPERATORS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / b,
  /** Has the sign of the dividend. */
  remainder: (a, b) => a % b,
  /** Has the sign of the divisor. */
  modulo: (a, b) => (a % b !== 0 && a < 0 !== b < 0 ? (a % b) + b : a % b),
  negate: (a) => -a,
  abs: Math.abs,
  /** Like fmin and fmax, these pass over a NaN. */
  min: (a, b) => (b < a || Number.isNaN(a) ? b : a),
  max: (a, b) => (b > a || Number.isNaN(a) ? b : a),
  copySign: (a, b) => (b < 0 || Object.is(b, -0) ? -Math.abs(a) : Math.abs(a)),
  power: (a, b) => (a === 1 ? 1 : a ** b),
  floor: Math.floor,
  ceil: Math.ceil,
  trunc: Math.trunc,
  /** Halves go away from zero. */
  round: (a) => (a < 0 ? -Math.round(-a) : Math.round(a)),
  sqrt: Math.sqrt,
  cbrt: Math.cbrt,
  hypot: (a, b) => Math.hypot(a, b),
  exp: Math.exp,
  expm1: Math.expm1,
  log: Math.log,
  log1p: Math.log1p,
  log2: Math.log2,
  log10: Math.log10,
  sin: Math.sin,
  cos: Math.cos,
  tan: Math.tan,
  asin: Math.asin,
  acos: Math.acos,
  atan: Math.atan,
  atan2: Math.atan2,
  sinh: Math.sinh,
  cosh: Math.cosh,
  tanh: Math.tanh,
  asinh: Math.asinh,
  acosh: Math.acosh,
  atanh: Math.atanh,
} satisfies Record<string, (a: number, b: number) => number>;

const divisor = (b: bigint): bigint => (b === 0n ? refuse("runtime", "integer division by zero") : b);
const magnitude = (a: bigint): bigint => (a < 0n ? -a : a);

function integerPower(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n) return magnitude(divisor(base)) === 1n ? base ** (-exponent % 2n) : 0n;
  let result = 1n;
  for (let [square, rest] = [base, exponent]; rest > 0n; rest >>= 1n, square = BigInt.asIntN(64, square * square)) {
    if (rest & 1n) result = BigInt.asIntN(64, result * square);
  }
  return result;
}

const INTEGER_OPERATORS = {
  add: (a, b) => a + b,
  subtract: (a, b) => a - b,
  multiply: (a, b) => a * b,
  divide: (a, b) => a / divisor(b),
  remainder: (a, b) => a % divisor(b),
  modulo: (a, b) => ((a % divisor(b)) + b) % b,
  negate: (a) => -a,
  abs: magnitude,
  min: (a, b) => (b < a ? b : a),
  max: (a, b) => (b > a ? b : a),
  copySign: (a, b) => (b < 0n ? -magnitude(a) : magnitude(a)),
  power: integerPower,
  bitAnd: (a, b) => a & b,
  bitOr: (a, b) => a | b,
  bitXor: (a, b) => a ^ b,
  bitNot: (a) => ~a,
  shiftLeft: (a, b) => a << (b & 63n),
  /** Keeps the sign of a signed type. */
  shiftRight: (a, b) => a >> (b & 63n),
} satisfies Record<string, (a: bigint, b: bigint) => bigint>;

/** Exact in doubles whenever the result is a safe integer, which spares most operations the bigints. */
const EXACT_IN_DOUBLES: Partial<Record<Operator, (a: number, b: number) => number>> = {
  ...Object.fromEntries(
    (["add", "subtract", "multiply", "remainder", "modulo", "negate", "abs", "min", "max"] as const).map((name) => [
      name,
      FLOAT_OPERATORS[name],
    ]),
  ),
  divide: (a, b) => (a - (a % b)) / b,
};

const LOGICAL_OPERATORS = {
  not: (a: Value) => +!a,
  and: (a: Value, b: Value) => a && b,
  or: (a: Value, b: Value) => a || b,
  select: (condition: Value, a: Value, b: Value) => (condition ? a : b),
};

/**
 * Operands have the operation's type, with these exceptions: `convert` takes any number or bool; comparisons take two
 * of one type; `select` takes a bool first; a shift's count and a float `power`'s exponent may be any integer.
 * `and`, `or` and `select` evaluate only the operands that they need.
 */
export type Operator =
  | keyof typeof COMPARISONS
  | keyof typeof FLOAT_OPERATORS
  | keyof typeof INTEGER_OPERATORS
  | keyof typeof LOGICAL_OPERATORS
  | "convert";

export type Semantics = (...operands: Value[]) => Value;

const has = <T extends object>(table: T, key: string): key is keyof T & string => Object.hasOwn(table, key);

export const isComparison = (operator: Operator): boolean => has(COMPARISONS, operator);

/** What an operator computes, given its result type and the type of its last operand. */
export function semanticsOf(operator: Operator, type: ValueType, lastOperand: ValueType): Semantics {
  if (operator === "convert") return converter(type);
  if (has(LOGICAL_OPERATORS, operator)) return LOGICAL_OPERATORS[operator];
  if (has(COMPARISONS, operator)) {
    const compare = COMPARISONS[operator];
    return (a, b) => +compare(a, b);
  }
  if (isInteger(type) && has(INTEGER_OPERATORS, operator)) {
    const [exact, quick, wrap] = [INTEGER_OPERATORS[operator], EXACT_IN_DOUBLES[operator], wrapper(type)];
    return (a, b = 0) => {
      const result = quick && typeof a === "number" && typeof b === "number" ? quick(a, b) : NaN;
      return wrap(Number.isSafeInteger(result) ? result : exact(BigInt(a), BigInt(b)));
    };
  }
  if (!has(FLOAT_OPERATORS, operator)) throw new Error(`no ${operator} on ${type}`);
  const round = type === "float32" ? Math.fround : Number;
  if (operator === "power" && isInteger(lastOperand)) return (a, b) => repeatedSquares(Number(a), Number(b), round);
  const compute: (a: number, b: number) => number = FLOAT_OPERATORS[operator];
  return (a, b) => round(compute(a as number, b as number));
}

/** A float to an integer power, multiplied in the order of GCC's run-time library. */
function repeatedSquares(base: number, exponent: number, round: (value: number) => number): number {
  let result = 1;
  for (let square = base, rest = Math.abs(exponent); rest > 0; rest = Math.floor(rest / 2)) {
    if (rest % 2) result = round(result * square);
    square = round(square * square);
  }
  return exponent < 0 ? round(1 / result) : result;
}

function converter(type: ValueType): Semantics {
  if (type === "text") return String;
  if (type === "bool") return (a) => +(a !== 0);
  if (!isInteger(type)) return type === "float32" ? (a) => Math.fround(Number(a)) : Number;
  const wrap = wrapper(type);
  return (a) => {
    if (typeof a === "bigint") return wrap(a);
    const whole = Math.trunc(a as number);
    if (!Number.isFinite(whole)) refuse("runtime", `${a} cannot be converted to an integer`);
    return wrap(Number.isSafeInteger(whole) ? whole : BigInt(whole));
  };
}

/** Two's-complement wrap-around into a type's range. */
function wrapper(type: IntegerType): (value: number | bigint) => number | bigint {
  const [bits, signed] = [BYTES[type] * 8, type.startsWith("int")];
  const [least, bound] = signed ? [-(2 ** (bits - 1)), 2 ** (bits - 1)] : [0, 2 ** bits];
  return (value) => {
    if (typeof value === "number" && value >= least && value < bound) return value + 0; // turns -0 into 0
    const wrapped = signed ? BigInt.asIntN(bits, BigInt(value)) : BigInt.asUintN(bits, BigInt(value));
    return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
  };
}
