import type { Program, Variable } from "../../ir/program.ts";
import { allStatements, targetOf } from "../../ir/statement.ts";

/** Inlining brings together scalars of one name. All but the first get a number; a loop's index needs none. */
export function distinctNames({ body }: Program): (variable: Variable) => string {
  const statements = allStatements(body);
  const indices = new Set(statements.filter(({ kind }) => kind === "loop").map(targetOf));
  const [names, counts] = [new Map<Variable, string>(), new Map<string, number>()];
  for (const variable of new Set(statements.map(targetOf))) {
    if (variable?.kind !== "scalar" || indices.has(variable)) continue;
    const count = (counts.get(variable.name) ?? 0) + 1;
    counts.set(variable.name, count);
    if (count > 1) names.set(variable, `${variable.name}_${count}`);
  }
  return (variable) => names.get(variable) ?? variable.name;
}
