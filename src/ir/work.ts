import { subexpressions } from "./expression.ts";
import type { Expression, Statement } from "./program.ts";
import { Purpose, type Spmd } from "./spmd.ts";
import { isFloat } from "./value.ts";

/**
 * The operations that one execution of a statement is charged. Addressing and the control of loops are free, as are
 * tests on integers; a plain copy counts as one operation.
 */
export function workOf(statement: Statement, { executors }: Pick<Spmd, "executors">): number {
  if ((executors.get(statement)?.purpose ?? Purpose.print) === Purpose.print) return 0;
  if (statement.kind === "assign") return statement.moves ? 0 : Math.max(1, operationsIn(statement.value));
  if (statement.kind !== "if") return 0;
  const testsData = subexpressions(statement.condition).some(({ kind, type }) => kind === "element" || isFloat(type));
  return testsData ? operationsIn(statement.condition) : 0;
}

function operationsIn(expression: Expression): number {
  if (expression.kind !== "operation") return 0;
  const counts = expression.operands.map(operationsIn);
  if (expression.operator === "select") return counts[0] + Math.max(counts[1], counts[2]);
  return counts.reduce((sum, count) => sum + count, expression.operator === "convert" ? 0 : 1);
}
