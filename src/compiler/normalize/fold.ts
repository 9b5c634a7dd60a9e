import { Refusal } from "../../ir/diagnostic.ts";
import { constant, evaluate, mayFail, operandsOf, operation, subexpressions } from "../../ir/expression.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Expression } from "../../ir/program.ts";
import { isFloat, isInteger, type ValueType } from "../../ir/value.ts";
import { isPromised } from "./promise.ts";

export const [ZERO, ONE, FALSE, TRUE] = [constant(0), constant(1), constant(0, "bool"), constant(1, "bool")];

export const numberOf = (expression: Expression): number | undefined =>
  expression.kind === "constant" && typeof expression.value === "number" ? expression.value : undefined;

export const readsMemory = (expression: Expression): boolean =>
  subexpressions(expression).some((part) => part.kind === "element" && !isPromised(part));

export const canFail = (expression: Expression): boolean => subexpressions(expression).some(mayFail);

/** Whether nothing is lost if the expression is never evaluated. */
export const isPure = (expression: Expression): boolean => !readsMemory(expression) && !canFail(expression);

const OPPOSITES: Partial<Record<Operator, Operator>> = {
  equal: "notEqual",
  notEqual: "equal",
  less: "greaterOrEqual",
  lessOrEqual: "greater",
  greater: "lessOrEqual",
  greaterOrEqual: "less",
};

/** An operation, or something simpler that has the same value and fails in the same cases. */
export function fold(operator: Operator, type: ValueType, ...operands: Expression[]): Expression {
  if (operator === "convert" && operands[0].type === type) return operands[0];
  const whole = operation(operator, type, ...operands);
  if (operands.every((operand) => operand.kind === "constant")) {
    try {
      return constant(
        evaluate(whole, () => 0),
        type,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return whole;
    }
  }
  const [a, b, c] = operands;
  if (operator === "select" && a.kind === "constant") return a.value ? b : c;
  if (operator === "not") return negation(a);
  if (operator === "and" || operator === "or") {
    const neutral = operator === "and" ? 1 : 0;
    if (a.kind === "constant") return a.value === neutral ? b : a;
    if (b.kind === "constant") return b.value === neutral ? a : isPure(a) ? b : whole;
  }
  if ((operator === "equal" || operator === "notEqual") && numberOf(b) === 0 && a.kind === "operation") {
    // C makes an int of a comparison, only to compare that with zero.
    const [truth] = a.operands;
    if (a.operator === "convert" && truth.type === "bool") return operator === "equal" ? negation(truth) : truth;
  }
  if (!isInteger(type) || !b) return whole;
  const [left, right] = [numberOf(a), numberOf(b)];
  if (right === 0 && (operator === "add" || operator === "subtract")) return a;
  if (right === 1 && (operator === "multiply" || operator === "divide")) return a;
  if (left === 0 && operator === "add") return b;
  if (left === 1 && operator === "multiply") return b;
  if (operator === "multiply" && ((left === 0 && isPure(b)) || (right === 0 && isPure(a)))) return constant(0, type);
  return whole;
}

export function negation(condition: Expression): Expression {
  if (condition.kind === "constant") return condition.value ? FALSE : TRUE;
  if (condition.kind === "operation") {
    const { operator, operands } = condition;
    if (operator === "not") return operands[0];
    const opposite = OPPOSITES[operator];
    // With a NaN, neither of two opposite orderings holds.
    if (opposite && !isFloat(operands[0].type)) return operation(opposite, "bool", ...operands);
  }
  return operation("not", "bool", condition);
}

/** Conditions that together say what the given one does, in the order of evaluation. */
export function conjuncts(condition: Expression): Expression[] {
  if (condition.kind !== "operation") return [condition];
  const [inner] = condition.operands;
  if (condition.operator === "and") return condition.operands.flatMap(conjuncts);
  if (condition.operator !== "not" || inner.kind !== "operation" || inner.operator !== "or") return [condition];
  return inner.operands.map(negation).flatMap(conjuncts);
}

export const asIndex = (value: Expression): Expression => fold("convert", "int32", value);
export const sum = (a: Expression, b: Expression): Expression => fold("add", "int32", a, b);
export const difference = (a: Expression, b: Expression): Expression => fold("subtract", "int32", a, b);
export const product = (a: Expression, b: Expression): Expression => fold("multiply", "int32", a, b);

/** The number of values from `first` to `last`. */
export function countOf(first: Expression, last: Expression, step: Expression = ONE): Expression {
  return fold("max", "int32", fold("divide", "int32", simplify(sum(difference(last, first), step)), step), ZERO);
}

/** The expression with each operand replaced, or the very same one if none changes. */
export function withOperands(expression: Expression, replace: (operand: Expression) => Expression): Expression {
  const old = operandsOf(expression);
  const operands = old.map((operand) => replace(operand));
  if (operands.every((operand, i) => operand === old[i])) return expression;
  if (expression.kind === "operation") return fold(expression.operator, expression.type, ...operands);
  if (expression.kind !== "element") return expression;
  return isPromised(expression) && operands[0].kind === "constant"
    ? operands[0]
    : { ...expression, subscripts: operands };
}

/** Replaces the parts of an expression, innermost first. */
export function rewrite(expression: Expression, replace: (part: Expression) => Expression): Expression {
  return replace(withOperands(expression, (operand) => rewrite(operand, replace)));
}

export const withoutPromises = (expression: Expression): Expression =>
  rewrite(expression, (part) => (part.kind === "element" && isPromised(part) ? part.subscripts[0] : part));

/** A form in 32 bits, written as people do: `i - j + 1`, `65 - i`. */
export function expressionOf({ constant: offset, terms }: Linear): Expression {
  const parts = terms.map(({ atom, coefficient }) => ({
    value: product(constant(Math.abs(coefficient)), asIndex(atom)),
    added: coefficient > 0,
  }));
  const last = { value: constant(Math.abs(offset)), added: offset > 0 };
  const [added, subtracted] = [parts.filter((part) => part.added), parts.filter((part) => !part.added)];
  const ordered = added.length === 0 && offset > 0 ? [last, ...subtracted] : [...added, ...subtracted, last];
  return ordered.reduce<Expression>((total, { value, added: adds }) => {
    if (adds) return sum(total, value);
    return numberOf(total) === 0 ? fold("negate", "int32", value) : difference(total, value);
  }, ZERO);
}

/** Collects like terms in 32-bit sums, which is exact even where they wrap around. */
export function simplify(expression: Expression): Expression {
  if (expression.kind !== "operation" || expression.type !== "int32") return withOperands(expression, simplify);
  const { constant: offset, terms } = linearize(expression);
  const fits = (value: number): boolean => Math.abs(value) < 2 ** 31;
  if (!fits(offset) || !terms.every(({ coefficient }) => fits(coefficient)) || canFail(expression)) return expression;
  return expressionOf({
    constant: offset,
    terms: terms.map(({ atom, coefficient }) => ({ atom: withOperands(atom, simplify), coefficient })),
  });
}
