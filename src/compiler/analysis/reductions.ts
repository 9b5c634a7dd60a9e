import { sameExpression, scalarsIn } from "../../ir/expression.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Assign, Expression, Loop, Operation, ScalarVariable, Statement } from "../../ir/program.ts";
import type { Combine } from "../../ir/spmd.ts";
import { allStatements, childrenOf, escapes, expressionsOf, targetOf } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";

export type Reduction = Omit<Combine, "reference">;

const ASSOCIATIVE: readonly Operator[] = ["add", "multiply", "min", "max", "and", "or", "bitAnd", "bitOr", "bitXor"];

/** Each outermost loop that does nothing with a scalar but fold values into it with one operator. */
export function findReductions(body: readonly Statement[], taken: readonly ScalarVariable[] = []): Reduction[] {
  return body.flatMap((statement) => {
    const here =
      statement.kind === "loop" ? reductionsOf(statement).filter(({ variable }) => !taken.includes(variable)) : [];
    return [...here, ...findReductions(childrenOf(statement), [...taken, ...here.map(({ variable }) => variable)])];
  });
}

function reductionsOf(loop: Loop): Reduction[] {
  const inside = allStatements([loop]);
  if (escapes(loop) || inside.some(({ kind }) => kind === "measure")) return [];
  const found = new Map<ScalarVariable, Reduction & { updates: Assign[] }>();
  const spoiled = new Set<unknown>();
  for (const statement of inside) {
    const target = targetOf(statement);
    const operator = statement.kind === "assign" && target?.kind === "scalar" && foldedBy(statement.value, target);
    for (const variable of expressionsOf(statement).flatMap(scalarsIn)) {
      if (!operator || variable !== target) spoiled.add(variable);
    }
    if (!operator || (found.get(target)?.operator ?? operator) !== operator) {
      spoiled.add(target);
      continue;
    }
    if (!found.has(target)) found.set(target, { variable: target, operator, loop, updates: [] });
    found.get(target)!.updates.push(statement);
  }
  return [...found.values()].filter(({ variable }) => !spoiled.has(variable));
}

/** The operator, if the value is the variable folded with terms that don't mention it. */
function foldedBy(value: Expression, variable: ScalarVariable): Operator | undefined {
  const top = unwrap(value);
  if (top.kind !== "operation") return undefined;
  if (top.operator === "select") return extremum(top, variable);
  const holders = top.operands.filter((operand) => scalarsIn(operand).includes(variable));
  const operator = top.operator === "subtract" && holders[0] === top.operands[0] ? "add" : top.operator;
  if (holders.length !== 1 || !ASSOCIATIVE.includes(operator)) return undefined;
  return unwrap(holders[0]).kind === "scalar" || foldedBy(holders[0], variable) === operator ? operator : undefined;
}

/** `e > s ? e : s` in any of its spellings. */
function extremum({ operands: [test, ...choices] }: Operation, variable: ScalarVariable): Operator | undefined {
  if (test.kind !== "operation") return undefined;
  const isGreater = test.operator === "greater" || test.operator === "greaterOrEqual";
  if (!isGreater && test.operator !== "less" && test.operator !== "lessOrEqual") return undefined;
  const [[a, b], [yes, no]] = [test.operands.map(unwrap), choices.map(unwrap)];
  const holders = [a, b].filter((side) => scalarsIn(side).includes(variable));
  if (holders.length !== 1 || holders[0].kind !== "scalar") return undefined;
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
