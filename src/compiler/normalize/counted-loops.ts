import { constant, read, subexpressions } from "../../ir/expression.ts";
import { addLinear, coefficientOf, isLinearIn, linearize, scaleLinear } from "../../ir/linear.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Expression, If, Repeat, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, assignedIn, escapes } from "../../ir/statement.ts";
import { BYTES, isInteger, type ValueType } from "../../ir/value.ts";
import { canFail, conjuncts, expressionOf, fold, negation, numberOf } from "./fold.ts";
import { assignment, mapStatements, partsOf, scalarTargetOf, type Body } from "./statements.ts";
import { storageOf } from "./storage.ts";

/** Turns each `repeat` that steps an integer to a fixed bound into a counted loop. */
export function countLoops(body: Body): Statement[] {
  return mapStatements(body, (statement) => (statement.kind === "repeat" && counted(statement)) || statement);
}

const isTest = (statement?: Statement): statement is If =>
  statement?.kind === "if" &&
  statement.otherwise.length === 0 &&
  statement.body.length === 1 &&
  statement.body[0].kind === "exit";

function counted(repeat: Repeat): Body | undefined {
  const [top, bottom] = [repeat.body[0], repeat.body.at(-1)];
  return (
    (isTest(top) && countedBy(repeat, top, true)) || (isTest(bottom) && countedBy(repeat, bottom, false)) || undefined
  );
}

function countedBy(repeat: Repeat, test: If, atTop: boolean): Body | undefined {
  const { span } = repeat;
  const rest = repeat.body.filter((statement) => statement !== test);
  const conditions = conjuncts(negation(test.condition));
  const isFixed = fixedIn(rest);
  for (const increment of rest.toReversed()) {
    const variable = scalarTargetOf(increment);
    if (increment.kind !== "assign" || !variable || !isInteger(variable.type) || BYTES[variable.type] < 4) continue;
    const change = addLinear(linearize(increment.value), linearize(read(variable)), -1);
    const step = change.constant;
    if (change.terms.length > 0 || step === 0) continue;
    // Unsigned bounds would wrap around where a loop makes no trip.
    const type = variable.type === "int32" ? "int32" : "int64";
    const lasts = conditions.map((condition) => lastValue(condition, variable, step, type));
    const bounded = lasts.findIndex((last, i) => !last || !isFixed(last) || (i > 0 && !isCertain(last)));
    const bounds = lasts.slice(0, bounded < 0 ? undefined : bounded) as Expression[];
    const others = conditions.slice(bounds.length);
    if (
      bounds.length === 0 ||
      (!atTop && (others.length > 0 || !bounds.every(isCertain))) ||
      !isLastUse(increment, variable, rest)
    )
      continue;

    const first = fold("convert", type, read(variable));
    let last = bounds.reduce((a, b) => fold(step > 0 ? "min" : "max", type, a, b));
    if (!atTop) last = fold(step > 0 ? "max" : "min", type, first, last);
    const index = type === variable.type ? variable : { ...variable, type: type as ValueType };
    const copy = index === variable ? [] : [assignment(variable, fold("convert", variable.type, read(index)), span)];
    const guards = others.map((condition) => ({
      ...test,
      condition: negation(condition),
      body: [{ ...test.body[0] }],
    }));
    const body = [...copy, ...guards, ...rest.filter((statement) => statement !== increment)];
    return [
      { kind: "loop", index, first, last, step: constant(step, type), body, span },
      ...copy.map((part) => ({ ...part })),
      ...test.body,
    ];
  }
  return undefined;
}

/** Whether a bound can be evaluated earlier than the source does. */
const isCertain = (bound: Expression): boolean =>
  !canFail(bound) && subexpressions(bound).every((part) => part.kind !== "element");

function fixedIn(body: Body): (expression: Expression) => boolean {
  const assigned = assignedIn(body);
  const written = new Set(allStatements(body).map((part) => part.kind === "assign" && storageOf(part.target)?.group));
  return (expression) =>
    subexpressions(expression).every((part) => {
      const storage = storageOf(part);
      return part.kind === "scalar" ? !assigned.has(part.variable) : !storage || !written.has(storage.group);
    });
}

/** Whether nothing else assigns the variable, and nothing that follows could tell that it has been stepped. */
function isLastUse(increment: Statement, variable: ScalarVariable, body: Body): boolean {
  const later = body.slice(body.indexOf(increment) + 1);
  const reads = (statement: Statement): boolean =>
    partsOf(statement).some((part) => part.kind === "scalar" && part.variable === variable);
  return (
    !later.some(escapes) &&
    !allStatements(later).some(reads) &&
    allStatements(body).every((statement) => statement === increment || scalarTargetOf(statement) !== variable)
  );
}

/** For `left OP right`: the sign of left − right while it holds, and the least magnitude. */
const ORDERINGS: Partial<Record<Operator, readonly [sign: number, gap: number]>> = {
  less: [-1, 1],
  lessOrEqual: [-1, 0],
  greater: [1, 1],
  greaterOrEqual: [1, 0],
};

/** The furthest value of a variable for which a condition holds. */
function lastValue(
  condition: Expression,
  variable: ScalarVariable,
  step: number,
  type: ValueType,
): Expression | undefined {
  if (condition.kind !== "operation" || condition.operands.length !== 2) return undefined;
  const { operator, operands } = condition;
  if (!isInteger(operands[0].type)) return undefined;
  const form = addLinear(linearize(operands[0]), linearize(operands[1]), -1);
  const coefficient = coefficientOf(form, variable);
  const towards = -coefficient * Math.sign(step);
  const ordering = operator === "notEqual" && Math.abs(step) === 1 ? [towards, 1] : ORDERINGS[operator];
  if (!ordering || Math.abs(coefficient) !== 1 || !isLinearIn(form, variable) || ordering[0] !== towards)
    return undefined;
  const gap = ordering[1] * Math.sign(step);
  const [counter, bound] = coefficient > 0 ? operands : operands.toReversed();
  const plain = linearize(counter);
  const isBare = plain.constant === 0 && plain.terms.length === 1 && !subexpressions(counter).some(narrows);
  const isUnsigned = bound.type.startsWith("uint");
  if (isUnsigned && step < 0 && (numberOf(bound) ?? 0) - gap + step < 0) return undefined;
  if (isBare && coefficientOf(plain, variable) === 1)
    return fold("subtract", type, fold("convert", type, bound), constant(gap, type));
  if (isUnsigned || type !== "int32") return undefined;
  return expressionOf(scaleLinear(addLinear(form, linearize(read(variable)), -coefficient), -coefficient, -gap));
}

const narrows = (part: Expression): boolean =>
  part.kind === "operation" && BYTES[part.type] < BYTES[part.operands[0].type];
