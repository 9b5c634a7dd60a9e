import type { Expression, Statement, Variable } from "./program.ts";

export function childrenOf(statement: Statement): readonly Statement[] {
  if (statement.kind === "if") return [...statement.body, ...statement.otherwise];
  return "body" in statement ? statement.body : [];
}

/** The statements and all those inside them, in source order. */
export function allStatements(body: readonly Statement[], found: Statement[] = []): Statement[] {
  for (const statement of body) {
    found.push(statement);
    allStatements(childrenOf(statement), found);
  }
  return found;
}

/** What the statement itself evaluates: its target's subscripts, but neither the target nor its body. */
export function expressionsOf(statement: Statement): readonly Expression[] {
  switch (statement.kind) {
    case "assign":
      return statement.target.kind === "element"
        ? [...statement.target.subscripts, statement.value]
        : [statement.value];
    case "call":
      return statement.operands;
    case "loop":
      return [statement.first, statement.last, statement.step];
    case "if":
      return [statement.condition];
    default:
      return [];
  }
}

/** What the statement itself assigns. */
export function targetOf(statement: Statement): Variable | undefined {
  if (statement.kind === "loop") return statement.index;
  if (statement.kind === "call") return statement.result;
  if (statement.kind !== "assign") return undefined;
  return statement.target.kind === "scalar" ? statement.target.variable : statement.target.array;
}

/** Whether control can leave the statement other than at its end. */
export function escapes(statement: Statement): boolean {
  const inside = allStatements([statement]);
  const labels = new Set(inside.flatMap((part) => (part.kind === "block" ? [part.label] : [])));
  return inside.some((part) => part.kind === "stop" || (part.kind === "exit" && !labels.has(part.label)));
}

/** The variables that the statements, or those inside them, assign. */
export function assignedIn(body: readonly Statement[]): Set<Variable> {
  return new Set(allStatements(body).flatMap((statement) => targetOf(statement) ?? []));
}

/** The same statement with each of its statement lists replaced. */
export function withBodies(statement: Statement, replace: (body: readonly Statement[]) => Statement[]): Statement {
  if (statement.kind === "if")
    return { ...statement, body: replace(statement.body), otherwise: replace(statement.otherwise) };
  return "body" in statement ? { ...statement, body: replace(statement.body) } : statement;
}
