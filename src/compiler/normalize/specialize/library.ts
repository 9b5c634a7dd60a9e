import { Refusal, type Span } from "../../../ir/diagnostic.ts";
import type { Expression, Routine, ScalarVariable } from "../../../ir/program.ts";
import type { System } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import { temporary } from "../statements.ts";
import { remembered } from "./frame.ts";
import type { Residue } from "./residue.ts";

/** What the time is differs between compiling and running. */
const CLOCK = "clock";

/**
 * Calls library routines while compiling. Each part of the library's state counts its changes, and each path through
 * the program knows the count that it would see. A routine can be called only where the two agree.
 */
export class Library {
  /** The first refusal of a routine. It is left to the run, which may never get there, unless it hides a size. */
  failure?: Refusal;
  /** How many results have been told. */
  answers = 0;
  private readonly parts = new Map<string, { readonly seen: ScalarVariable; changes: number }>();

  constructor(
    private readonly system: System,
    private readonly residue: Residue,
  ) {}

  /** The result, if it can be told now. */
  call(routine: Routine, operands: readonly Expression[], span: Span): Value | undefined {
    const { known } = this.residue;
    const partOf = (name: string) => remembered(this.parts, name, () => ({ seen: temporary(name), changes: 0 }));
    const isCurrent = (name: string): boolean =>
      name !== CLOCK && known.valueOf(partOf(name).seen) === partOf(name).changes;
    const callable = !routine.output && [...routine.reads, ...routine.writes].every(isCurrent);
    const values = callable ? operands.map((operand) => this.residue.valueOf(operand)) : [undefined];
    const written = routine.writes.map(partOf);
    for (const { seen } of written) known.values.set(seen, undefined);
    if (!values.every((value) => value !== undefined)) return undefined;
    for (const part of written) part.changes++;
    try {
      const result = this.system.routines[routine.name](...values);
      for (const { seen, changes } of written) known.values.set(seen, changes);
      if (result !== undefined) this.answers++;
      return result ?? undefined;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.failure ??= new Refusal(error.diagnostics.map((diagnostic) => ({ span, ...diagnostic })));
      return undefined;
    }
  }
}
