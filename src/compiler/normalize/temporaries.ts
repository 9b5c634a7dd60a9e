import type { Expression, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, withBodies } from "../../ir/statement.ts";
import { withOperands } from "./fold.ts";
import { partsOf, type Body } from "./statements.ts";

const LAZY = ["and", "or", "select"];

/** Undoes the hoisting of a call: `t = x; a(i) = t + 1` is `a(i) = x + 1` again if nothing else reads the temporary. */
export function mergeTemporaries(program: Body): Body {
  const reads = new Map<ScalarVariable, number>();
  for (const part of allStatements(program).flatMap(partsOf)) {
    if (part.kind === "scalar") reads.set(part.variable, (reads.get(part.variable) ?? 0) + 1);
  }
  const merge = (body: Body): Statement[] => {
    const merged: Statement[] = [];
    for (const original of body) {
      let statement = withBodies(original, merge);
      for (let last = merged.at(-1); last?.kind === "assign" && statement.kind === "assign"; last = merged.at(-1)) {
        const { target } = last;
        if (target.kind !== "scalar" || !target.variable.temporary || reads.get(target.variable) !== 1) break;
        const value = substituted(statement.value, target.variable, last.value);
        if (value === statement.value) break;
        statement = { ...statement, value };
        merged.pop();
      }
      merged.push(statement);
    }
    return merged;
  };
  return merge(program);
}

/** Only outside subscripts, and where the read is certain to be evaluated. */
function substituted(expression: Expression, variable: ScalarVariable, value: Expression): Expression {
  if (expression.kind === "scalar") return expression.variable === variable ? value : expression;
  if (expression.kind !== "operation" || LAZY.includes(expression.operator)) return expression;
  return withOperands(expression, (operand) => substituted(operand, variable, value));
}
