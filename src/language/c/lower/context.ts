import { refuse, Refusal, type DiagnosticCode, type Span } from "../../../ir/diagnostic.ts";
import { read } from "../../../ir/expression.ts";
import type { Label, Routine, ScalarVariable } from "../../../ir/program.ts";
import type { Action, Handle, Procedure, Slot, Term } from "../../../ir/unit.ts";
import type { ValueType } from "../../../ir/value.ts";
import { Report } from "../report.ts";
import type { Expression, Function, Statement, StatementOf, Variable } from "../tree.ts";
import type { StructType } from "../types.ts";
import type { Characters } from "./characters.ts";
import type { Mapper } from "./hpf.ts";
import type { Cell } from "./layout.ts";
import type { Operand, Place } from "./operand.ts";

/** What one pass over the program learns for the next. */
export interface Facts {
  readonly characters: Characters;
  /** If so, what the program writes to a file may come back to it on any rank. */
  readsFiles: boolean;
}

/** Where the jumps in a statement go. */
export interface Targets {
  readonly break?: Label;
  readonly continue?: Label;
  readonly cases?: { readonly label: Label; readonly statement: StatementOf<"case"> }[];
}

/** The procedure being lowered, or the setup. */
export interface Frame {
  readonly locals: Slot[];
  /** Runs on entry, where no jump can pass it by. */
  readonly prologue: Action[];
  readonly labels: Map<string, { readonly label: Label; readonly span: Span; placed?: boolean }>;
  targets: Targets;
  result?: Place;
  mapper?: Mapper;
}

/** The steps that call each other round in a circle. */
export interface Steps {
  /** `unused` says that only the side effects matter. */
  expression(cx: Lowering, expression: Expression, unused: boolean): Operand;
  statements(cx: Lowering, statements: readonly Statement[]): void;
}

type Unplaced<A> = A extends unknown ? Omit<A, "span"> : never;

/** The parser limits brackets and chains of operators each on their own, and no chain of definitions. */
const DEPTH_LIMIT = 500;
/** An expression is lowered once more where its type is asked for, and that can compound. */
const WORK_LIMIT = 1_000_000;

export const newFrame = (): Frame => ({ locals: [], prologue: [], labels: new Map(), targets: {} });

/** The state of one pass over the program. */
export class Lowering {
  readonly report = new Report();
  readonly setup = newFrame();
  readonly procedures = new Map<Function, Procedure>();
  readonly places = new Map<Variable, Place>();
  readonly lengths = new Map<Expression, Term>();
  readonly structs = new Map<StructType, readonly Cell[]>();
  readonly enumerators = new Map<Expression, Operand>();
  readonly literals = new Map<string, Term>();
  readonly facts: Facts;
  frame = this.setup;
  /** The statement being lowered, and the expression within it. */
  statementSpan: Span;
  span: Span;
  private depth = 0;
  private work = 0;
  private actions = this.setup.prologue;
  private readonly steps: Steps;

  constructor(facts: Facts, steps: Steps, span: Span) {
    this.facts = facts;
    this.steps = steps;
    this.span = this.statementSpan = span;
  }

  expression(expression: Expression, unused = false): Operand {
    const outer = this.span;
    this.span = expression.span;
    const operand = this.nested(() => this.steps.expression(this, expression, unused));
    this.span = outer;
    return operand;
  }

  nested<T>(lower: () => T): T {
    if (++this.depth > DEPTH_LIMIT)
      this.fail("limit", `this is nested more than ${DEPTH_LIMIT} deep; break it into steps`);
    if (++this.work > WORK_LIMIT) this.fail("limit", `the program has more than ${WORK_LIMIT} operations; shorten it`);
    const result = lower();
    this.depth--;
    return result;
  }

  statements(statements: readonly Statement[]): void {
    this.steps.statements(this, statements);
  }

  fail(code: DiagnosticCode, message: string, span = this.span): never {
    return refuse(code, message, span);
  }

  emit(action: Unplaced<Action> & { readonly span?: Span }): void {
    this.actions.push({ span: this.statementSpan, ...action });
  }

  /** Sends what `lower` emits to a list. */
  into<T>(actions: Action[], lower: () => T, frame = this.frame): T {
    const outer = { actions: this.actions, frame: this.frame };
    Object.assign(this, { actions, frame });
    try {
      return lower();
    } finally {
      Object.assign(this, outer);
    }
  }

  capture(lower: () => unknown): Action[] {
    const actions: Action[] = [];
    this.into(actions, lower);
    return actions;
  }

  inSetup<T>(lower: () => T): T {
    return this.into(this.setup.prologue, lower, this.setup);
  }

  /** Lowers one statement. What is unsupported may never be reached, so its refusal is left to the normalizer. */
  attempt(span: Span, lower: () => void): void {
    const outer = { span: this.span, statementSpan: this.statementSpan, depth: this.depth };
    this.span = this.statementSpan = span;
    try {
      lower();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const [first] = error.diagnostics;
      if (first.code !== "unsupported") this.report.add(error);
      else this.emit({ kind: "unsupported", message: first.message, span: first.span ?? span });
    }
    Object.assign(this, outer);
  }

  scalar(name: string, type: ValueType, temporary = true): ScalarVariable {
    const variable: ScalarVariable = { kind: "scalar", name, type, temporary };
    this.frame.locals.push(variable);
    return variable;
  }

  handle(name: string, temporary = true): Handle {
    const handle: Handle = { kind: "handle", name, temporary };
    this.frame.locals.push(handle);
    return handle;
  }

  /** The term's value as it is now. */
  kept(name: string, value: Term): Term {
    if (value.kind === "constant") return value;
    const copy = read(this.scalar(name, value.type));
    this.emit({ kind: "assign", target: copy, value });
    return copy;
  }

  /** Calls the run-time library for its result. */
  call(routine: Routine, type: ValueType, ...operands: Term[]): Term {
    const result = this.scalar(routine.name.replace("c.", ""), type);
    this.emit({ kind: "call", routine, operands, result });
    return read(result);
  }
}

export const routine = (name: string, reads: readonly string[] = [], writes = reads): Routine => ({
  name: `c.${name}`,
  reads,
  writes,
});

/** The part of the library's state that holds the characters of every string. */
export const STRINGS = ["strings"];
