import { Refusal, type Diagnostic, type Span } from "../../../ir/diagnostic.ts";
import { read } from "../../../ir/expression.ts";
import type { Routine, ScalarRead, ScalarVariable } from "../../../ir/program.ts";
import type { Access, Action, Handle, Slot, Term } from "../../../ir/unit.ts";
import type { ValueType } from "../../../ir/value.ts";
import { cast, numberOf, ONE } from "../../terms.ts";

/** Where actions go, and the list of variables that their temporaries join. */
export interface Frame {
  readonly actions: Action[];
  readonly locals: Slot[];
}

type Unplaced<T> = T extends unknown ? Omit<T, "span"> : never;

/** Collects the actions of a translation, and what was wrong with it. */
export class Builder {
  readonly setup: Frame = { actions: [], locals: [] };
  readonly diagnostics: Diagnostic[] = [];
  /** The arrays whose storage another name may share. */
  readonly aliased = new Set<Handle>();
  /** Of the statement at hand. */
  span: Span;
  frame = this.setup;

  constructor(span: Span) {
    this.span = span;
  }

  emit(action: Unplaced<Action>): void {
    this.frame.actions.push({ ...action, span: this.span });
  }

  emitAll(actions: readonly Action[]): void {
    for (const action of actions) this.frame.actions.push(action);
  }

  within<T>(frame: Frame, span: Span, lower: () => T): T {
    const saved = [this.frame, this.span] as const;
    [this.frame, this.span] = [frame, span];
    try {
      return lower();
    } finally {
      [this.frame, this.span] = saved;
    }
  }

  /** The actions that `lower` emits, which are not added here. */
  capture(lower: () => void, span = this.span): Action[] {
    const actions: Action[] = [];
    this.within({ actions, locals: this.frame.locals }, span, lower);
    return actions;
  }

  /** What `lower` returns, and the actions that it would have needed. */
  probe<T>(lower: () => T): { result: T; actions: Action[] } {
    const actions: Action[] = [];
    return { result: this.within({ actions, locals: [] }, this.span, lower), actions };
  }

  /** Lowers one statement or declaration, and goes on after an error. What is unsupported may never be reached. */
  attempt(span: Span, lower: () => void): void {
    try {
      this.emitAll(this.capture(lower, span));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      for (const { span: place = span, ...rest } of error.diagnostics) {
        if (rest.code !== "unsupported")
          this.diagnostics.push({ ...rest, span: rest.code === "option" ? undefined : place });
        else this.frame.actions.push({ kind: "unsupported", message: rest.message, span: place });
      }
    }
  }

  note(code: Diagnostic["code"], message: string, span = this.span): void {
    this.diagnostics.push({ severity: "note", code, message, span });
  }

  local<T extends Slot>(slot: T): T {
    this.frame.locals.push(slot);
    return slot;
  }

  temporary(type: ValueType, name = "t"): ScalarRead {
    return read(this.local({ kind: "scalar", name, type, temporary: true }));
  }

  temporaryHandle(name = "tmp"): Handle {
    return this.local({ kind: "handle", name, temporary: true });
  }

  assign(target: ScalarRead | Access, value: Term): void {
    this.emit({ kind: "assign", target, value: cast(value, target.type) });
  }

  /** A new temporary with the term's present value. */
  copy(value: Term, name?: string): ScalarRead {
    const temporary = this.temporary(value.type, name);
    this.assign(temporary, value);
    return temporary;
  }

  /** The term's present value, whatever is assigned later. */
  hold(value: Term): Term {
    return value.kind === "constant" ? value : this.copy(value);
  }

  perform(routine: Routine, ...operands: Term[]): void {
    this.emit({ kind: "call", routine, operands });
  }

  call(routine: Routine, type: ValueType, ...operands: Term[]): ScalarRead {
    const result = this.temporary(type);
    this.emit({ kind: "call", routine, operands, result: result.variable });
    return result;
  }

  when(condition: Term, body: () => void, otherwise = (): void => {}): void {
    const known = numberOf(condition);
    if (known !== undefined) (known ? body : otherwise)();
    else this.emit({ kind: "if", condition, body: this.capture(body), otherwise: this.capture(otherwise) });
  }

  loop(index: ScalarVariable, [first, last, step = ONE]: readonly Term[], body: () => void): void {
    const [from, to, by] = [first, last, step].map((term) => cast(term, index.type));
    this.emit({ kind: "loop", index, first: from, last: to, step: by, body: this.capture(body) });
  }
}
