import { isHarmless, sameExpression, scalarsIn } from "./expression.ts";
import type { Expression, ScalarVariable } from "./program.ts";
import { BYTES, isInteger, type ValueType } from "./value.ts";

/** An integer as a constant plus multiples of atoms. An atom is a scalar, or any expression that is not linear. */
export interface Linear {
  readonly constant: number;
  readonly terms: readonly Term[];
}

export interface Term {
  readonly atom: Expression;
  readonly coefficient: number;
}

export const linearConstant = (constant: number): Linear => ({ constant, terms: [] });

/** a + factor × b */
export function addLinear(a: Linear, b: Linear, factor = 1): Linear {
  const terms = [...a.terms];
  for (const { atom, coefficient } of b.terms) {
    const at = terms.findIndex((term) => sameExpression(term.atom, atom));
    if (at < 0) terms.push({ atom, coefficient: factor * coefficient });
    else terms[at] = { atom, coefficient: terms[at].coefficient + factor * coefficient };
  }
  return { constant: a.constant + factor * b.constant, terms: terms.filter((term) => term.coefficient !== 0) };
}

export const scaleLinear = (form: Linear, scale: number, offset = 0): Linear =>
  addLinear(linearConstant(offset), form, scale);

export function sameLinear(a: Linear, b: Linear): boolean {
  return a.constant === b.constant && addLinear(a, b, -1).terms.length === 0;
}

export const scalarsOfLinear = (form: Linear): ScalarVariable[] => form.terms.flatMap(({ atom }) => scalarsIn(atom));

export const isHarmlessLinear = (form: Linear): boolean => form.terms.every(({ atom }) => isHarmless(atom));

export function coefficientOf(form: Linear, variable: ScalarVariable): number {
  return form.terms.find(({ atom }) => atom.kind === "scalar" && atom.variable === variable)?.coefficient ?? 0;
}

/** Whether the variable stands in no atom but itself. */
export function isLinearIn(form: Linear, variable: ScalarVariable): boolean {
  return form.terms.every(({ atom }) => atom.kind === "scalar" || !scalarsIn(atom).includes(variable));
}

/** Subscripts and bounds of 32 bits or more are taken not to wrap around. Narrower types often do on purpose. */
const isWide = (type: ValueType): boolean => isInteger(type) && BYTES[type] >= 4;

export function linearize(expression: Expression): Linear {
  const whole: Linear = { constant: 0, terms: [{ atom: expression, coefficient: 1 }] };
  if (expression.kind === "constant") {
    const { value } = expression;
    return typeof value === "number" && Math.abs(value) < 2 ** 31 ? linearConstant(value) : whole;
  }
  if (expression.kind !== "operation" || !isWide(expression.type)) return whole;
  const operand = (i: number): Linear => linearize(expression.operands[i]);
  switch (expression.operator) {
    case "convert":
      return isInteger(expression.operands[0].type) ? operand(0) : whole;
    case "negate":
      return scaleLinear(operand(0), -1);
    case "add":
      return addLinear(operand(0), operand(1));
    case "subtract":
      return addLinear(operand(0), operand(1), -1);
    case "multiply": {
      const [a, b] = [operand(0), operand(1)];
      if (a.terms.length === 0) return scaleLinear(b, a.constant);
      return b.terms.length === 0 ? scaleLinear(a, b.constant) : whole;
    }
    default:
      return whole;
  }
}
