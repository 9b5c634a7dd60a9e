import { subscripted } from "./array.ts";
import type { Linear } from "./linear.ts";
import type { Operator } from "./operators.ts";
import type { Constant, Expression, Operation, Program, Variable } from "./program.ts";
import { isFloat, isInteger } from "./value.ts";

type Language = Program["language"];

/** Fortran's spelling, C's, and how tightly the operator binds. */
const INFIX: Partial<Record<Operator, [string | undefined, string | undefined, number]>> = {
  or: [".or.", "||", 1],
  and: [".and.", "&&", 2],
  bitOr: [undefined, "|", 3],
  bitXor: [undefined, "^", 4],
  bitAnd: [undefined, "&", 5],
  equal: ["==", "==", 6],
  notEqual: ["/=", "!=", 6],
  less: ["<", "<", 7],
  lessOrEqual: ["<=", "<=", 7],
  greater: [">", ">", 7],
  greaterOrEqual: [">=", ">=", 7],
  shiftLeft: [undefined, "<<", 8],
  shiftRight: [undefined, ">>", 8],
  add: ["+", "+", 9],
  subtract: ["-", "-", 9],
  multiply: ["*", "*", 10],
  divide: ["/", "/", 10],
  remainder: [undefined, "%", 10],
  power: ["**", undefined, 12],
};
const [SUM, PRODUCT, PREFIX] = [9, 10, 11];

const FORTRAN_FUNCTIONS: Partial<Record<Operator, string>> = {
  remainder: "mod",
  copySign: "sign",
  bitAnd: "iand",
  bitOr: "ior",
  bitXor: "ieor",
  bitNot: "not",
  shiftLeft: "shiftl",
  shiftRight: "shifta",
  trunc: "aint",
  round: "anint",
};

/** Writes expressions for people, in the spelling of the source language. */
export class Printer {
  readonly language: Language;
  readonly nameOf: (variable: Variable) => string;

  constructor(language: Language, nameOf = (variable: Variable): string => variable.name) {
    this.language = language;
    this.nameOf = nameOf;
  }

  /** In parentheses if it binds less tightly than `context`. */
  expression(expression: Expression, context = 0): string {
    switch (expression.kind) {
      case "constant":
        return enclose(this.constant(expression), Number(expression.value) < 0 && context >= SUM);
      case "scalar":
        return this.nameOf(expression.variable);
      case "element":
        return this.section(
          expression.array,
          expression.subscripts.map((subscript) => this.expression(subscript)),
        );
      case "operation":
        return this.operation(expression, context);
    }
  }

  section(array: Variable, subscripts: readonly string[]): string {
    return subscripted(this.nameOf(array), subscripts, this.language);
  }

  linear({ constant, terms }: Linear, asFactor = false): string {
    const parts = terms.map(({ atom, coefficient }): [number, string] => {
      const size = Math.abs(coefficient);
      return [coefficient, size === 1 ? this.expression(atom, PRODUCT) : `${size}*${this.expression(atom, PREFIX)}`];
    });
    if (constant !== 0 || parts.length === 0) parts.push([constant, `${Math.abs(constant)}`]);
    const positive = parts.findIndex(([sign]) => sign > 0);
    if (positive > 0) parts.unshift(...parts.splice(positive, 1));
    const text = parts.map(([sign, part], i) => (i > 0 ? ` ${sign < 0 ? "-" : "+"} ` : sign < 0 ? "-" : "") + part);
    return enclose(text.join(""), asFactor && (parts.length > 1 || parts[0][0] < 0));
  }

  private constant({ type, value }: Constant): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (type === "bool") return this.language === "c" ? `${value}` : value ? ".true." : ".false.";
    const text = type === "float32" ? shortestFloat32(Number(value)) : `${value}`;
    return isFloat(type) && /^-?\d+$/.test(text) ? `${text}.0` : text;
  }

  private operation({ operator, type, operands }: Operation, context: number): string {
    const isC = this.language === "c";
    const [a, b, c] = operands;
    const call = (name: string, ...list: Expression[]): string =>
      `${name}(${list.map((operand) => this.expression(operand)).join(", ")})`;
    const infix = INFIX[operator];
    const symbol = infix?.[isC ? 1 : 0];
    if (infix && symbol) {
      return enclose(
        `${this.expression(a, infix[2])} ${symbol} ${this.expression(b, infix[2] + 1)}`,
        infix[2] < context,
      );
    }
    switch (operator) {
      case "convert":
        return isInteger(type) && isFloat(a.type) ? call(isC ? "(int)" : "int", a) : this.expression(a, context);
      case "negate":
        return enclose(`-${this.expression(a, PREFIX)}`, context > SUM);
      case "not":
        return `${isC ? "!" : ".not. "}${this.expression(a, PREFIX)}`;
      case "select":
        if (!isC) return call("merge", b, c, a);
        return enclose(`${this.expression(a, 1)} ? ${this.expression(b, 1)} : ${this.expression(c)}`, context > 0);
      default:
        return call((isC ? operator === "power" && "pow" : FORTRAN_FUNCTIONS[operator]) || operator, ...operands);
    }
  }
}

const enclose = (text: string, needed: boolean): string => (needed ? `(${text})` : text);

export function shortestFloat32(value: number): string {
  const candidates = [1, 2, 3, 4, 5, 6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return `${candidates.find((candidate) => Math.fround(candidate) === value) ?? value}`;
}
