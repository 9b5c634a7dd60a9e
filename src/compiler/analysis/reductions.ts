import { operandsOf, sameExpression, scalarsIn } from "../../ir/expression.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Expression, If, Loop, Operation, ScalarVariable, Statement } from "../../ir/program.ts";
import type { ScalarCombine } from "../../ir/spmd.ts";
import { allStatements, childrenOf, escapes, expressionsOf, targetOf } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";

export type ScalarReduction = Omit<ScalarCombine, "reference">;

type Update = Pick<ScalarReduction, "variable" | "companions" | "operator">;

const ASSOCIATIVE: readonly Operator[] = ["add", "multiply", "min", "max", "and", "or", "bitAnd", "bitOr", "bitXor"];

/** Each outermost loop that does nothing with a scalar but fold values into it with one operator. */
export function findReductions(body: readonly Statement[], taken: readonly ScalarVariable[] = []): ScalarReduction[] {
  return body.flatMap((statement) => {
    const here =
      statement.kind === "loop" ? reductionsOf(statement).filter(({ variable }) => !taken.includes(variable)) : [];
    return [...here, ...findReductions(childrenOf(statement), [...taken, ...here.map(({ variable }) => variable)])];
  });
}

export const mayHoldReduction = (loop: Loop): boolean =>
  !escapes(loop) && !allStatements(loop.body).some(({ kind }) => kind === "measure");

function reductionsOf(loop: Loop): ScalarReduction[] {
  if (!mayHoldReduction(loop)) return [];
  const found = new Map<ScalarVariable, ScalarReduction>();
  const spoiled = new Set<unknown>();
  const visit = (statement: Statement): void => {
    const update = statement.kind === "if" ? searchIn(statement, loop) : foldIn(statement);
    const known = update && found.get(update.variable);
    const fits =
      update &&
      (!known || (known.operator === update.operator && known.companions.length + update.companions.length === 0));
    const used = (fits ? allStatements([statement]) : [statement]).flatMap((part) => [
      targetOf(part),
      ...expressionsOf(part).flatMap(scalarsIn),
    ]);
    const own: unknown[] = fits ? [update.variable, ...update.companions] : [];
    for (const variable of used) if (!own.includes(variable)) spoiled.add(variable);
    if (fits)
      found.set(update.variable, { kind: "scalar", ...update, loop, updates: [...(known?.updates ?? []), statement] });
    else childrenOf(statement).forEach(visit);
  };
  visit(loop);
  const claims = [...found.values()].flatMap(({ variable, companions }) => [variable, ...companions]);
  const isSound = (variable: ScalarVariable): boolean =>
    !spoiled.has(variable) && claims.indexOf(variable) === claims.lastIndexOf(variable);
  return [...found.values()].filter(({ variable, companions }) => [variable, ...companions].every(isSound));
}

function foldIn(statement: Statement): Update | undefined {
  if (statement.kind !== "assign" || statement.target.kind !== "scalar") return undefined;
  const operator = foldedBy(statement.value, statement.target);
  return operator && { variable: statement.target.variable, companions: [], operator };
}

/** `if (e > best) then best = e; where = i; …`, directly in the loop over i. */
function searchIn(statement: If, loop: Loop): Update | undefined {
  const { condition, body, otherwise } = statement;
  if (condition.kind !== "operation" || !["less", "greater"].includes(condition.operator) || otherwise.length > 0)
    return undefined;
  if (!loop.body.includes(statement) || loop.step.kind !== "constant") return undefined;
  const notes = body.flatMap((note) =>
    note.kind === "assign" && note.target.kind === "scalar" ? [{ target: note.target, value: note.value }] : [],
  );
  const variables = notes.map(({ target }) => target.variable);
  const isIndependent = notes.every(({ value }) => !scalarsIn(value).some((variable) => variables.includes(variable)));
  if (notes.length < body.length || new Set(variables).size < notes.length || !isIndependent) return undefined;
  const best = notes.find(({ target }) => condition.operands.some((operand) => sameExpression(operand, target)));
  const place = notes.find(({ value }) => value.kind === "scalar" && value.variable === loop.index);
  const operator = best && extremum([condition, best.value, best.target], best.target);
  if (!operator || !place || place === best) return undefined;
  const others = notes.filter((note) => note !== best && note !== place);
  return {
    variable: best.target.variable,
    companions: [place, ...others].map(({ target }) => target.variable),
    operator,
  };
}

/** The operator, if the value is the accumulator folded with terms that don't mention it. */
export function foldedBy(value: Expression, accumulator: Expression): Operator | undefined {
  const top = unwrap(value);
  if (top.kind !== "operation") return undefined;
  if (top.operator === "select") return extremum(top.operands, accumulator);
  const holders = top.operands.filter((operand) => mentions(operand, accumulator));
  const operator = top.operator === "subtract" && holders[0] === top.operands[0] ? "add" : top.operator;
  if (holders.length !== 1 || !ASSOCIATIVE.includes(operator)) return undefined;
  return sameExpression(unwrap(holders[0]), accumulator) || foldedBy(holders[0], accumulator) === operator
    ? operator
    : undefined;
}

const mentions = (expression: Expression, part: Expression): boolean =>
  sameExpression(expression, part) || operandsOf(expression).some((operand) => mentions(operand, part));

/** `e > s ? e : s` in any of its spellings. */
export function extremum([test, ...choices]: Operation["operands"], accumulator: Expression): Operator | undefined {
  if (test.kind !== "operation") return undefined;
  const isGreater = test.operator === "greater" || test.operator === "greaterOrEqual";
  if (!isGreater && test.operator !== "less" && test.operator !== "lessOrEqual") return undefined;
  const [[a, b], [yes, no]] = [test.operands.map(unwrap), choices.map(unwrap)];
  const holders = [a, b].filter((side) => mentions(side, accumulator));
  if (holders.length !== 1 || !sameExpression(holders[0], accumulator)) return undefined;
  if (sameExpression(a, yes) && sameExpression(b, no)) return isGreater ? "max" : "min";
  if (sameExpression(a, no) && sameExpression(b, yes)) return isGreater ? "min" : "max";
  return undefined;
}

/** A change of precision only rounds, as reordering does. */
function unwrap(expression: Expression): Expression {
  const rounds =
    expression.kind === "operation" &&
    expression.operator === "convert" &&
    [expression, expression.operands[0]].every(({ type }) => isFloat(type));
  return rounds ? unwrap(expression.operands[0]) : expression;
}
