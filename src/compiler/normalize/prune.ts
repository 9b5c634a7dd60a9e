import { scalarsIn, subexpressions } from "../../ir/expression.ts";
import type { Assign, Expression, Label, Loop, Repeat, ScalarVariable, Statement } from "../../ir/program.ts";
import { expressionsOf } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";
import { canFail } from "./fold.ts";
import { isPromised } from "./promise.ts";
import { isField, type Body } from "./statements.ts";
import { storageOf } from "./storage.ts";

type Live = Set<ScalarVariable>;

const readsData = (expression: Expression): boolean =>
  subexpressions(expression).some(
    (part) => part.kind === "element" && !isPromised(part) && storageOf(part)?.type !== "pointer",
  );

const isIdle = (expression: Expression): boolean => !readsData(expression) && !canFail(expression);

/** Drops unused bookkeeping. What the program computes from its data stays, used or not: that is what gets timed. */
export function prune(body: Body): Statement[] {
  return new Pruner().prune(body, new Set(), false);
}

/** The scalars that may be read before they are assigned. */
export function readUnassigned(body: Body): ReadonlySet<ScalarVariable> {
  const live: Live = new Set();
  new Pruner().prune(body, live, false);
  return live;
}

class Pruner {
  private readonly afterBlocks = new Map<Label, Live>();
  private readonly atHeads = new Map<Statement, Live>();

  /** Goes backwards, and turns what is live after the statements into what is live before them. */
  prune(body: Body, live: Live, dependsOnData: boolean): Statement[] {
    const kept: Statement[] = [];
    for (const original of body.toReversed()) {
      const statement = this.statement(original, live, dependsOnData);
      if (!statement) continue;
      for (const expression of expressionsOf(statement))
        for (const variable of scalarsIn(expression)) live.add(variable);
      kept.push(statement);
    }
    return kept.reverse();
  }

  private statement(statement: Statement, live: Live, dependsOnData: boolean): Statement | undefined {
    switch (statement.kind) {
      case "assign":
        if (statement.target.kind === "element") return statement;
        if (isNeedless(statement, statement.target.variable, live, dependsOnData)) return undefined;
        live.delete(statement.target.variable);
        return statement;
      case "call":
        if (statement.result) live.delete(statement.result);
        return statement;
      case "exit":
      case "stop":
        live.clear();
        if (statement.kind === "exit") addAll(live, this.afterBlocks.get(statement.label)!);
        return statement;
      case "block":
        this.afterBlocks.set(statement.label, new Set(live));
        return { ...statement, body: this.prune(statement.body, live, dependsOnData) };
      case "if": {
        const other = new Set(live);
        const onData = dependsOnData || readsData(statement.condition);
        const [body, otherwise] = [
          this.prune(statement.body, live, onData),
          this.prune(statement.otherwise, other, onData),
        ];
        addAll(live, other);
        return body.length + otherwise.length === 0 && isIdle(statement.condition)
          ? undefined
          : { ...statement, body, otherwise };
      }
      case "loop":
      case "repeat":
        return this.loop(statement, live);
      case "measure":
        return statement;
    }
  }

  private loop(loop: Loop | Repeat, live: Live): Statement | undefined {
    const index = loop.kind === "loop" ? loop.index : undefined;
    const indexIsUsed = index && live.has(index);
    if (!index) live.clear();
    addAll(live, this.atHeads.get(loop) ?? []);
    for (;;) {
      if (index) live.delete(index);
      const inner = new Set(live);
      const body = this.prune(loop.body, inner, false);
      if (index) inner.delete(index);
      if (inner.size > 0 && addAll(live, inner)) continue;
      this.atHeads.set(loop, new Set(live));
      return index && !indexIsUsed && body.length === 0 && expressionsOf(loop).every(isIdle)
        ? undefined
        : { ...loop, body };
    }
  }
}

/** Says whether any was new. */
function addAll(live: Live, more: Iterable<ScalarVariable>): boolean {
  const { size } = live;
  for (const variable of more) live.add(variable);
  return live.size > size;
}

function isNeedless({ value }: Assign, variable: ScalarVariable, live: Live, dependsOnData: boolean): boolean {
  if (value.kind === "scalar" && value.variable === variable) return true;
  if (live.has(variable)) return false;
  if (isField(variable)) return true;
  if (variable.temporary || value.kind === "scalar") return isIdle(value);
  const counts = dependsOnData && scalarsIn(value).includes(variable);
  return !isFloat(variable.type) && !counts && isIdle(value);
}
