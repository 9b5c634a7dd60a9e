import { semanticsOf, type Operator } from "./operators.ts";
import type { Constant, Element, Expression, Operation, ScalarRead, ScalarVariable } from "./program.ts";
import { isFloat, isInteger, type Value, type ValueType } from "./value.ts";

export const constant = (value: Value, type: ValueType = "int32"): Constant => ({ kind: "constant", type, value });

export const read = (variable: ScalarVariable): ScalarRead => ({ kind: "scalar", type: variable.type, variable });

export function operation<E = Expression>(operator: Operator, type: ValueType, ...operands: E[]): Operation<E> {
  return { kind: "operation", type, operator, operands };
}

export function operandsOf(expression: Expression): readonly Expression[] {
  if (expression.kind === "operation") return expression.operands;
  return expression.kind === "element" ? expression.subscripts : [];
}

/** The expression and everything in it, outermost first. */
export function subexpressions(expression: Expression, found: Expression[] = []): Expression[] {
  found.push(expression);
  for (const operand of operandsOf(expression)) subexpressions(operand, found);
  return found;
}

export function elementsIn(expression: Expression): Element[] {
  return subexpressions(expression).filter((part) => part.kind === "element");
}

export function scalarsIn(expression: Expression): ScalarVariable[] {
  if (expression.kind === "scalar") return [expression.variable];
  const found: ScalarVariable[] = [];
  for (const part of subexpressions(expression)) if (part.kind === "scalar") found.push(part.variable);
  return found;
}

export function sameExpression(a: Expression, b: Expression): boolean {
  if (a.kind === "constant") return b.kind === "constant" && a.value === b.value;
  if (a.kind === "scalar") return b.kind === "scalar" && a.variable === b.variable;
  const sameHead =
    a.kind === "element"
      ? b.kind === "element" && a.array === b.array
      : b.kind === "operation" && a.operator === b.operator && a.type === b.type;
  const [left, right] = [operandsOf(a), operandsOf(b)];
  return sameHead && left.length === right.length && left.every((operand, i) => sameExpression(operand, right[i]));
}

/** The value of an expression that reads no array. */
export function evaluate(expression: Expression, valueOf: (variable: ScalarVariable) => Value): Value {
  if (expression.kind === "constant") return expression.value;
  if (expression.kind === "scalar") return valueOf(expression.variable);
  if (expression.kind === "element") throw new Error("an element has no value outside a run");
  const { operator, type, operands } = expression;
  const operand = (i: number): Value => evaluate(operands[i], valueOf);
  if (operator === "and") return operand(0) && operand(1);
  if (operator === "or") return operand(0) || operand(1);
  if (operator === "select") return operand(operand(0) ? 1 : 2);
  return semanticsOf(operator, type, operands[operands.length - 1].type)(...operands.map((_, i) => operand(i)));
}

/** Whether an expression reads no array and cannot fail, so that it may be evaluated ahead of its place. */
export function isHarmless(expression: Expression): boolean {
  return subexpressions(expression).every((part) => part.kind !== "element" && !mayFail(part));
}

export function mayFail(expression: Expression): boolean {
  if (expression.kind !== "operation" || !isInteger(expression.type)) return false;
  const { operator, operands } = expression;
  if (operator === "convert") return isFloat(operands[0].type);
  const isNonzero = (operand: Expression): boolean => operand.kind === "constant" && operand.value !== 0;
  if (operator === "power")
    return !isNonzero(operands[0]) && !(operands[1].kind === "constant" && Number(operands[1].value) >= 0);
  return ["divide", "remainder", "modulo"].includes(operator) && !isNonzero(operands[1]);
}

/** The elements that every evaluation of the expression reads. */
export function elementsAlwaysRead(expression: Expression): Element[] {
  const lazy = expression.kind === "operation" && ["and", "or", "select"].includes(expression.operator);
  const inner = operandsOf(expression)
    .slice(0, lazy ? 1 : undefined)
    .flatMap(elementsAlwaysRead);
  return expression.kind === "element" ? [expression, ...inner] : inner;
}
