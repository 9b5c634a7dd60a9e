import { operandsOf, scalarsIn, subexpressions } from "../../ir/expression.ts";
import type { Assign, Expression, Label, Loop, Repeat, ScalarVariable, Statement } from "../../ir/program.ts";
import { expressionsOf } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";
import { canFail } from "./fold.ts";
import { isPromised } from "./promise.ts";
import { isField, type Body } from "./statements.ts";
import { storageOf } from "./storage.ts";

const readsData = (expression: Expression): boolean =>
  subexpressions(expression).some(
    (part) => part.kind === "element" && !isPromised(part) && storageOf(part)?.type !== "pointer",
  );

const isIdle = (expression: Expression): boolean => !readsData(expression) && !canFail(expression);

/** Drops unused bookkeeping. What the program computes from its data stays, used or not: that is what gets timed. */
export function prune(body: Body): Statement[] {
  return new Pruner().prune(body, false);
}

/** Whether a scalar may be read before it is next assigned. */
export interface Liveness {
  atStart(variable: ScalarVariable): boolean;
  after(statement: Statement, variable: ScalarVariable): boolean;
  atHead(loop: Statement, variable: ScalarVariable): boolean;
}

export function livenessOf(body: Body): Liveness {
  const afters = new Map<Statement, bigint>();
  const pruner = new Pruner(afters);
  pruner.prune(body, false);
  return {
    atStart: (variable) => pruner.isLive(variable),
    after: (statement, variable) => pruner.isLive(variable, afters.get(statement)),
    atHead: (loop, variable) => pruner.isLive(variable, pruner.atHeads.get(loop)),
  };
}

class Pruner {
  /** A bit for each scalar that may be read later on. */
  private live = 0n;
  private readonly bits = new Map<ScalarVariable, bigint>();
  private readonly afterBlocks = new Map<Label, bigint>();
  readonly atHeads = new Map<Statement, bigint>();

  constructor(private readonly afters?: Map<Statement, bigint>) {}

  isLive(variable: ScalarVariable, live = this.live): boolean {
    return (live & (this.bits.get(variable) ?? 0n)) !== 0n;
  }

  /** Goes backwards, and turns what is live after the statements into what is live before them. */
  prune(body: Body, dependsOnData: boolean): Statement[] {
    const kept: Statement[] = [];
    for (const original of body.toReversed()) {
      this.afters?.set(original, this.live);
      const statement = this.statement(original, dependsOnData);
      if (!statement) continue;
      for (const expression of expressionsOf(statement)) this.use(expression);
      kept.push(statement);
    }
    return kept.reverse();
  }

  private use(expression: Expression): void {
    if (expression.kind !== "scalar") return operandsOf(expression).forEach((operand) => this.use(operand));
    if (!this.bits.has(expression.variable)) this.bits.set(expression.variable, 1n << BigInt(this.bits.size));
    this.live |= this.bits.get(expression.variable)!;
  }

  private kill(variable: ScalarVariable | undefined): void {
    if (variable && this.isLive(variable)) this.live ^= this.bits.get(variable)!;
  }

  private statement(statement: Statement, dependsOnData: boolean): Statement | undefined {
    switch (statement.kind) {
      case "assign": {
        if (statement.target.kind === "element") return statement;
        const { variable } = statement.target;
        if (isNeedless(statement, variable, this.isLive(variable), dependsOnData)) return undefined;
        this.kill(variable);
        return statement;
      }
      case "call":
        this.kill(statement.result);
        return statement;
      case "exit":
      case "stop":
        this.live = statement.kind === "exit" ? this.afterBlocks.get(statement.label)! : 0n;
        return statement;
      case "block":
        this.afterBlocks.set(statement.label, this.live);
        return { ...statement, body: this.prune(statement.body, dependsOnData) };
      case "if": {
        const onData = dependsOnData || readsData(statement.condition);
        const after = this.live;
        const body = this.prune(statement.body, onData);
        const taken = this.live;
        this.live = after;
        const otherwise = this.prune(statement.otherwise, onData);
        this.live |= taken;
        return body.length + otherwise.length === 0 && isIdle(statement.condition)
          ? undefined
          : { ...statement, body, otherwise };
      }
      case "loop":
      case "repeat":
        return this.loop(statement);
      case "measure":
        return statement;
    }
  }

  private loop(loop: Loop | Repeat): Statement | undefined {
    const index = loop.kind === "loop" ? loop.index : undefined;
    const isRemovable = index && !this.isLive(index) && expressionsOf(loop).every(isIdle);
    this.live = (index ? this.live : 0n) | (this.atHeads.get(loop) ?? 0n);
    this.kill(index);
    for (;;) {
      const head = this.live;
      const body = this.prune(loop.body, false);
      this.kill(index);
      this.live |= head;
      if (this.live !== head) continue;
      this.atHeads.set(loop, head);
      return isRemovable && body.length === 0 ? undefined : { ...loop, body };
    }
  }
}

function isNeedless({ value }: Assign, variable: ScalarVariable, isLive: boolean, dependsOnData: boolean): boolean {
  if (value.kind === "scalar" && value.variable === variable) return true;
  if (isLive) return false;
  if (isField(variable)) return true;
  if (variable.temporary || value.kind === "scalar") return isIdle(value);
  const counts = dependsOnData && scalarsIn(value).includes(variable);
  return !isFloat(variable.type) && !counts && isIdle(value);
}
