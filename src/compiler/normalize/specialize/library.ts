import { Refusal, type Span } from "../../../ir/diagnostic.ts";
import type { Routine, ScalarVariable } from "../../../ir/program.ts";
import type { System } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import { temporary } from "../statements.ts";
import { remembered } from "./frame.ts";
import type { Knowledge } from "./knowledge.ts";

/** What the time is differs between compiling and running. */
const CLOCK = "clock";

interface Part {
  /** Holds, on each path through the program, the number of the call that last changed the part. */
  readonly seen: ScalarVariable;
  /** The same for the system. */
  changedBy: number;
}

/**
 * Calls library routines while compiling. A routine can be called only where the program would find the system in the
 * state that it is in now. Calls are remembered, so that code can be specialized again after the system has moved on.
 */
export class Library {
  /** The first refusal of a routine. It is left to the run, which may never get there, unless it hides a size. */
  failure?: Refusal;
  /** How many results have been told. */
  answers = 0;
  private readonly parts = new Map<string, Part>();
  private readonly calls = new Map<string, { readonly number: number; readonly result?: Value }>();
  private count = 0;

  constructor(private readonly system: System) {}

  /** The result, if it can be told now. */
  call(routine: Routine, operands: readonly (Value | undefined)[], known: Knowledge, span: Span): Value | undefined {
    const partOf = (name: string): Part =>
      remembered(this.parts, name, () => ({ seen: temporary(name), changedBy: 0 }));
    const names = [...routine.reads, ...routine.writes];
    const [used, written] = [names.map(partOf), routine.writes.map(partOf)];
    const states = used.map(({ seen }) => known.valueOf(seen));
    for (const { seen } of written) known.learn(seen, undefined);
    if (routine.output || names.includes(CLOCK) || !operands.every((operand) => operand !== undefined))
      return undefined;

    const key = JSON.stringify([routine.name, states, operands.map(spelled)]);
    if (!this.calls.has(key) && used.every(({ changedBy }, i) => changedBy === states[i])) {
      const number = ++this.count;
      for (const part of written) part.changedBy = number;
      try {
        this.calls.set(key, { number, result: this.system.routines[routine.name](...operands) ?? undefined });
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        this.failure ??= new Refusal(
          error.diagnostics.map((diagnostic) => ({ ...diagnostic, span: diagnostic.span ?? span })),
        );
      }
    }
    const { number, result } = this.calls.get(key) ?? {};
    for (const { seen } of written) known.learn(seen, number);
    if (result !== undefined) this.answers++;
    return result;
  }
}

const spelled = (value: Value): string => `${typeof value} ${Object.is(value, -0) ? "-0" : value}`;
