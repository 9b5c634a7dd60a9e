import { operandsOf } from "../../ir/expression.ts";
import { contains, ownersOf, type Layout } from "../../ir/layout.ts";
import type { ArrayVariable, Element, Expression, ScalarRead, Statement } from "../../ir/program.ts";
import type { Executor } from "../../ir/spmd.ts";
import { expressionsOf } from "../../ir/statement.ts";
import { isWrite } from "../analysis/outline.ts";
import { everyone } from "./executor.ts";

export type Layouts = ReadonlyMap<ArrayVariable, Layout>;

export interface Read {
  readonly source: ScalarRead | Element;
  readonly statement: Statement;
  readonly readers: Executor;
  /** Whether a reader may not own it. */
  readonly remote: boolean;
}

/**
 * What a statement reads and who reads it, operands before their users. Every rank needs a subscript that decides who
 * executes the statement or who sends to it.
 */
export function readsOf(statement: Statement, executor: Executor, layouts: Layouts): Read[] {
  if (executor.homes.length === 0) return [];
  const all = everyone(executor.purpose);
  const visit = (expression: Expression, readers: Executor): Read[] => {
    if (expression.kind === "scalar") return [{ source: expression, statement, readers, remote: false }];
    if (expression.kind !== "element") return operandsOf(expression).flatMap((operand) => visit(operand, readers));
    const owners = ownersOf(expression, layouts.get(expression.array)!);
    const remote = !readers.homes.every((home) => contains(owners, home));
    const inner = expression.subscripts.flatMap((subscript) => visit(subscript, remote ? all : readers));
    return [...inner, { source: expression, statement, readers, remote }];
  };
  const axes = isWrite(statement) ? layouts.get(statement.target.array)!.axes : [];
  return expressionsOf(statement).flatMap((expression, at) =>
    visit(expression, axes.some(({ dimension, scale }) => scale !== 0 && dimension === at) ? all : executor),
  );
}
