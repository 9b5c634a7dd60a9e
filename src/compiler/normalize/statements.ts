import type { Span } from "../../ir/diagnostic.ts";
import { read, subexpressions } from "../../ir/expression.ts";
import type { Assign, Element, Expression, Label, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, expressionsOf, targetOf, withBodies } from "../../ir/statement.ts";
import type { ValueType } from "../../ir/value.ts";

export type Body = readonly Statement[];

export const temporary = (name: string, type: ValueType = "int32"): ScalarVariable => ({
  kind: "scalar",
  name,
  type,
  temporary: true,
});

/** Holds a part of a pointer. It is assigned before it is read, and what is known of it is kept with the pointer. */
export const pointerField = (name: string, type: ValueType): ScalarVariable & { field: true } => ({
  ...temporary(name, type),
  field: true,
});

export const isField = (variable: ScalarVariable): boolean => "field" in variable;

export const assignment = (variable: ScalarVariable, value: Expression, span: Span): Assign => ({
  kind: "assign",
  target: read(variable),
  value,
  span,
});

export function scalarTargetOf(statement: Statement): ScalarVariable | undefined {
  const target = targetOf(statement);
  return target?.kind === "scalar" ? target : undefined;
}

/** Every part of the statement's own expressions, an element that it assigns included. */
export function partsOf(statement: Statement): Expression[] {
  const parts: Expression[] =
    statement.kind === "assign" && statement.target.kind === "element" ? [statement.target] : [];
  for (const expression of expressionsOf(statement)) subexpressions(expression, parts);
  return parts;
}

/** Replaces the statement's own expressions. An element that it assigns may become another one, or a scalar. */
export function withExpressions(statement: Statement, replace: (expression: Expression) => Expression): Statement {
  switch (statement.kind) {
    case "assign": {
      const target = statement.target.kind === "element" ? (replace(statement.target) as Element) : statement.target;
      return { ...statement, target, value: replace(statement.value) };
    }
    case "call":
      return { ...statement, operands: statement.operands.map((operand) => replace(operand)) };
    case "loop":
      return {
        ...statement,
        first: replace(statement.first),
        last: replace(statement.last),
        step: replace(statement.step),
      };
    case "if":
      return { ...statement, condition: replace(statement.condition) };
    default:
      return { ...statement };
  }
}

/** Replaces every statement, innermost first. */
export function mapStatements(body: Body, replace: (statement: Statement) => Statement | Body): Statement[] {
  return body.flatMap((statement) => replace(withBodies(statement, (inner) => mapStatements(inner, replace))));
}

export const exitsTo = (body: Body, label: Label): boolean =>
  allStatements(body).some((statement) => statement.kind === "exit" && statement.label === label);

/** Whether control plainly never reaches the end of the statements. */
export function endsAbruptly(body: Body): boolean {
  const last = body.at(-1);
  if (last?.kind === "if") return endsAbruptly(last.body) && endsAbruptly(last.otherwise);
  return last?.kind === "exit" || last?.kind === "stop" || last?.kind === "repeat";
}

/** The scalars on whose values some subscript depends. */
export function subscriptScalars(body: Body): Set<ScalarVariable> {
  const found = new Set<ScalarVariable>();
  const sources = new Map<ScalarVariable, Expression[]>();
  const note = (expression: Expression): void => {
    for (const part of subexpressions(expression)) if (part.kind === "scalar") found.add(part.variable);
  };
  for (const statement of allStatements(body)) {
    for (const part of partsOf(statement)) if (part.kind === "element") part.subscripts.forEach(note);
    const target = scalarTargetOf(statement);
    if (!target) continue;
    if (!sources.has(target)) sources.set(target, []);
    sources.get(target)!.push(...expressionsOf(statement));
  }
  for (const variable of found) sources.get(variable)?.forEach(note);
  return found;
}
