import { mayFail } from "../../ir/expression.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import { isComparison, semanticsOf, type Operator } from "../../ir/operators.ts";
import { shortestFloat32 } from "../../ir/print.ts";
import type { Constant, Element, Expression, Operation, ScalarVariable } from "../../ir/program.ts";
import { BYTES, isFloat, type ValueType } from "../../ir/value.ts";
import { cType, quoted } from "./syntax.ts";

/** How tightly code binds. Operators that compilers warn of mixing share a level, and so get parentheses. */
const [CHOICE, LOGIC, BITS, COMPARISON, SUM, PRODUCT, PREFIX, ATOM] = [0, 1, 2, 3, 4, 5, 6, 7];

type Code = readonly [text: string, binding: number];

/** The symbol, how tightly it binds, and how tightly its left and right operands must. */
const INFIX: Partial<Record<Operator, readonly [string, number, number, number]>> = {
  or: ["||", LOGIC, COMPARISON, COMPARISON],
  and: ["&&", LOGIC, COMPARISON, COMPARISON],
  bitOr: ["|", BITS, PREFIX, PREFIX],
  bitXor: ["^", BITS, PREFIX, PREFIX],
  bitAnd: ["&", BITS, PREFIX, PREFIX],
  shiftLeft: ["<<", BITS, PREFIX, PREFIX],
  shiftRight: [">>", BITS, PREFIX, PREFIX],
  equal: ["==", COMPARISON, SUM, SUM],
  notEqual: ["!=", COMPARISON, SUM, SUM],
  less: ["<", COMPARISON, SUM, SUM],
  lessOrEqual: ["<=", COMPARISON, SUM, SUM],
  greater: [">", COMPARISON, SUM, SUM],
  greaterOrEqual: [">=", COMPARISON, SUM, SUM],
  add: ["+", SUM, SUM, PRODUCT],
  subtract: ["-", SUM, SUM, PRODUCT],
  multiply: ["*", PRODUCT, PRODUCT, PREFIX],
  divide: ["/", PRODUCT, PRODUCT, PREFIX],
  remainder: ["%", PRODUCT, PRODUCT, PREFIX],
};

const INTEGER_FUNCTIONS: Partial<Record<Operator, string>> = {
  abs: "labs",
  copySign: "with_sign",
  power: "power_integer",
};
const LIBM_NAMES: Partial<Record<Operator, string>> = {
  abs: "fabs",
  remainder: "fmod",
  copySign: "copysign",
  power: "pow",
};
const SUFFIXES: Partial<Record<ValueType, string>> = { uint32: "u", int64: "L", uint64: "ul", float32: "f" };

const within = ([text, binding]: Code, context: number): string => (binding < context ? `(${text})` : text);
const cast = (code: Code, type: ValueType): Code => [`(${cType(type)})${within(code, PREFIX)}`, PREFIX];

export interface Variables {
  scalar(variable: ScalarVariable): string;
  element(element: Element, subscripts: readonly string[]): string;
}

/** Writes expressions in C. A `cautious` one gives 0 in place of an element that is not there, or a division by 0. */
export class Expressions {
  private readonly variables: Variables;
  private readonly cautious: boolean;

  constructor(variables: Variables, cautious = false) {
    [this.variables, this.cautious] = [variables, cautious];
  }

  of(expression: Expression): string {
    return this.code(expression)[0];
  }

  as(type: string, expression: Expression): string {
    return type === cType(expression.type) && (expression.kind !== "operation" || isFloat(expression.type))
      ? this.of(expression)
      : `(${type})${within(this.code(expression), PREFIX)}`;
  }

  /** A subscript or a bound, as a signed integer. */
  integer(expression: Expression): string {
    return this.linear(linearize(expression));
  }

  linear({ constant, terms }: Linear): string {
    const parts = terms.map(({ atom, coefficient }): [number, string] => {
      const code = atom.type.startsWith("u") ? cast(this.code(atom), "int64") : this.code(atom);
      const size = Math.abs(coefficient);
      return [coefficient, size === 1 && coefficient > 0 ? within(code, PRODUCT) : scaled(size, within(code, PREFIX))];
    });
    if (constant !== 0 || parts.length === 0) parts.push([constant, `${Math.abs(constant)}`]);
    return parts.map(([sign, part], i) => (i > 0 ? (sign < 0 ? " - " : " + ") : sign < 0 ? "-" : "") + part).join("");
  }

  private code(expression: Expression): Code {
    switch (expression.kind) {
      case "constant":
        return literal(expression);
      case "scalar":
        return [this.variables.scalar(expression.variable), ATOM];
      case "element":
        return this.element(expression);
      case "operation": {
        const code = this.operation(expression);
        const divides = ["divide", "remainder", "modulo"].includes(expression.operator);
        if (!this.cautious || !divides || !mayFail(expression)) return code;
        return [`${within(this.code(expression.operands[1]), SUM)} != 0 ? ${within(code, LOGIC)} : 0`, CHOICE];
      }
    }
  }

  private element(element: Element): Code {
    const subscripts = element.subscripts.map((subscript) => this.integer(subscript));
    const text = this.variables.element(element, subscripts);
    if (!this.cautious) return [text, ATOM];
    const tests = element.array.dimensions.map(
      ({ lower, upper }, d) => `${subscripts[d]} >= ${lower} && ${subscripts[d]} <= ${upper}`,
    );
    return [`${tests.join(" && ")} ? ${text} : 0`, CHOICE];
  }

  private operation({ operator, type, operands }: Operation): Code {
    const [a, b, c] = operands.map((operand) => this.code(operand));
    const call = (name: string): Code => [`${name}(${b ? `${a[0]}, ${b[0]}` : a[0]})`, ATOM];
    /** C computes narrow integers as int, and the helpers compute in the widest type. */
    const typed = (code: Code, natural: ValueType): Code => (natural === type ? code : cast(code, type));
    const promoted = BYTES[type] < 4 ? "int32" : type;
    if (operator === "select") return [`${within(a, LOGIC)} ? ${within(b, LOGIC)} : ${within(c, LOGIC)}`, CHOICE];
    if (operator === "not") return [`!${within(a, ATOM)}`, COMPARISON];
    if (operator === "convert") return type === "bool" ? [`${within(a, SUM)} != 0`, COMPARISON] : cast(a, type);
    if (operator === "negate" || operator === "bitNot")
      return typed([`${operator === "negate" ? "-" : "~"}${within(a, ATOM)}`, PREFIX], promoted);
    // Compilers warn of an integer that is compared with itself.
    if (isComparison(operator) && !isFloat(operands[0].type) && a[0] === b[0])
      return [`${semanticsOf(operator, type, "int32")(0, 0)}`, ATOM];
    const infix = INFIX[operator];
    if (infix && isComparison(operator) && operands[0].type === "text")
      return [`${call("strcmp")[0]} ${infix[0]} 0`, COMPARISON];
    if (infix && !(operator === "remainder" && isFloat(type))) {
      const [symbol, binding, left, right] = infix;
      return typed([`${within(a, left)} ${symbol} ${within(b, right)}`, binding], promoted);
    }
    if (!isFloat(type)) {
      if (operator === "abs" && type.startsWith("u")) return a;
      const isUnsigned = type === "uint64" && (operator === "min" || operator === "max");
      const name = isUnsigned ? `${operator}_unsigned` : (INTEGER_FUNCTIONS[operator] ?? operator);
      return typed(call(name), isUnsigned || (type === "int32" && operator !== "power") ? type : "int64");
    }
    if (operator === "power" && !isFloat(operands[1].type))
      return b[0] === "2" ? typed([`squared(${a[0]})`, ATOM], "float64") : call(`power_${cType(type)}`);
    if (["min", "max", "modulo"].includes(operator)) return typed(call(`${operator}_real`), "float64");
    return call((LIBM_NAMES[operator] ?? operator) + (SUFFIXES[type] ?? ""));
  }
}

const scaled = (size: number, factor: string): string => (size === 1 ? factor : `${size} * ${factor}`);

function literal({ type, value }: Constant): Code {
  if (typeof value === "string") return [quoted(value), ATOM];
  const sign = value < 0 || Object.is(value, -0) ? "-" : "";
  const size = typeof value === "bigint" ? (sign ? -value : value) : Math.abs(value);
  const [binding, suffix] = [sign ? PREFIX : ATOM, SUFFIXES[type] ?? ""];
  if (!isFloat(type)) {
    // The size of the least integer is not of its type.
    const isLeast = sign && BigInt(size) === 2n ** BigInt(8 * BYTES[type] - 1);
    return isLeast ? [`-${BigInt(size) - 1n}${suffix} - 1`, SUM] : [`${sign}${size}${suffix}`, binding];
  }
  if (!Number.isFinite(size)) return cast([sign + (Number.isNaN(size) ? "NAN" : "INFINITY"), binding], type);
  const digits = type === "float32" ? shortestFloat32(Number(size)) : `${size}`;
  return [`${sign}${digits}${/^\d+$/.test(digits) ? ".0" : ""}${suffix}`, binding];
}
