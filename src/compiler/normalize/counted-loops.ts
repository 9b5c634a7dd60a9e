import { constant, read, sameExpression, subexpressions } from "../../ir/expression.ts";
import { addLinear, coefficientOf, isLinearIn, linearize, scaleLinear } from "../../ir/linear.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Assign, Expression, If, Loop, Repeat, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, assignedIn, escapes } from "../../ir/statement.ts";
import { BYTES, isInteger, type ValueType } from "../../ir/value.ts";
import { canFail, conjuncts, expressionOf, fold, isPure, negation, numberOf, rewrite } from "./fold.ts";
import { assignment, mapStatements, partsOf, scalarTargetOf, type Body } from "./statements.ts";
import { storageOf } from "./storage.ts";

const MOST_STEPS_BEFORE_TEST = 4;

/** Turns each `repeat` that steps an integer to a fixed bound into a counted loop. */
export function countLoops(body: Body): Statement[] {
  return mapStatements(body, (statement) => (statement.kind === "repeat" && counted(statement)) || statement);
}

const isTest = (statement?: Statement): statement is If =>
  statement?.kind === "if" &&
  statement.otherwise.length === 0 &&
  statement.body.length === 1 &&
  statement.body[0].kind === "exit";

/** Steps of a counter, as in `while (n--)`, are all that may come before a test at the top. */
const isStep = (statement: Statement): statement is Assign =>
  statement.kind === "assign" &&
  statement.target.kind === "scalar" &&
  isInteger(statement.value.type) &&
  isPure(statement.value);

function counted(repeat: Repeat): Body | undefined {
  const { body } = repeat;
  const top = body.findIndex((statement) => !isStep(statement));
  const [first, last] = [body[top], body.at(-1)];
  const atTop =
    isTest(first) && top <= MOST_STEPS_BEFORE_TEST && countedBy(repeat, first, body.slice(0, top) as Assign[]);
  return atTop || (isTest(last) ? countedBy(repeat, last) : undefined);
}

/** `prefix` is what comes before a test at the top. It is absent for a test at the bottom. */
function countedBy(repeat: Repeat, test: If, prefix?: readonly Assign[]): Body | undefined {
  const { span } = repeat;
  const rest = repeat.body.filter((statement) => statement !== test);
  const conditions = conjuncts(negation(test.condition));
  const atStart = conditions.map((condition) =>
    (prefix ?? []).reduceRight(
      (later, { target, value }) => rewrite(later, (part) => (sameExpression(part, target) ? value : part)),
      condition,
    ),
  );
  const isFixed = fixedIn(rest);
  for (const increment of rest.toReversed()) {
    const variable = scalarTargetOf(increment);
    const step = variable && stepOf(increment, variable);
    if (!variable || !step) continue;
    // Unsigned bounds would wrap around where a loop makes no trip.
    const type = variable.type === "int32" ? "int32" : "int64";
    const lasts = atStart.map((condition) => lastValue(condition, variable, step, type));
    const bounded = lasts.findIndex((last, i) => !last || !isFixed(last) || ((i > 0 || !prefix) && !isCertain(last)));
    const bounds = lasts.slice(0, bounded < 0 ? undefined : bounded) as Expression[];
    const others = conditions.slice(bounds.length);
    if (bounds.length === 0 || (!prefix && others.length > 0)) continue;
    if (allStatements(rest).some((statement) => statement !== increment && scalarTargetOf(statement) === variable))
      continue;

    // Where the trip goes on after the step, the index takes the stepped value, and the step stays.
    const stepsLast = !prefix?.length && isLastUse(increment, variable, rest);
    const lead = constant(stepsLast ? 0 : step, type);
    const index: ScalarVariable = stepsLast && type === variable.type ? variable : { ...variable, type };
    const start = fold("convert", type, read(variable));
    let end = bounds.reduce((a, b) => fold(step > 0 ? "min" : "max", type, a, b));
    if (!prefix) end = fold(step > 0 ? "max" : "min", type, start, end);
    const [first, last] = [start, end].map((bound) => fold("add", type, bound, lead));
    const copy =
      index === variable
        ? []
        : [assignment(variable, fold("convert", variable.type, fold("subtract", type, read(index), lead)), span)];
    const guards = others.map((condition) => ({ ...test, condition: negation(condition) }));
    const body = repeat.body.flatMap((part) =>
      part === test ? guards : part === increment && stepsLast ? [] : [part],
    );
    const loop: Loop = { kind: "loop", index, first, last, step: constant(step, type), body: [...copy, ...body], span };
    return [loop, ...copy, ...(prefix ?? []), ...test.body];
  }
  return undefined;
}

/** The constant that the statement adds to the variable that it assigns, if it does just that. */
function stepOf(statement: Statement, variable: ScalarVariable): number | undefined {
  if (statement.kind !== "assign" || !isInteger(variable.type) || BYTES[variable.type] < 4) return undefined;
  const change = addLinear(linearize(statement.value), linearize(read(variable)), -1);
  return change.terms.length === 0 ? change.constant : undefined;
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

/** Whether nothing that follows in the trip could tell that the variable has been stepped. */
function isLastUse(increment: Statement, variable: ScalarVariable, body: Body): boolean {
  const later = body.slice(body.indexOf(increment) + 1);
  return (
    !later.some(escapes) &&
    !allStatements(later)
      .flatMap(partsOf)
      .some((part) => sameExpression(part, read(variable)))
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
  const isUnsigned = bound.type.startsWith("uint");
  // An unsigned counter that has something taken off, or that steps below zero, wraps around.
  if (isUnsigned && (plain.constant < 0 || (step < 0 && (numberOf(bound) ?? 0) - plain.constant - gap + step < 0)))
    return undefined;
  if (plain.terms.length === 1 && coefficientOf(plain, variable) === 1 && !subexpressions(counter).some(narrows)) {
    return fold("subtract", type, fold("convert", type, bound), constant(gap + plain.constant, type));
  }
  if (isUnsigned || type !== "int32") return undefined;
  return expressionOf(scaleLinear(addLinear(form, linearize(read(variable)), -coefficient), -coefficient, -gap));
}

const narrows = (part: Expression): boolean =>
  part.kind === "operation" && BYTES[part.type] < BYTES[part.operands[0].type];
