import type { Span } from "../../ir/diagnostic.ts";

/** The per-rank program is not a right translation, or the schedule is not its schedule. */
export class VerificationFailure extends Error {
  readonly span?: Span;

  constructor(message: string, span?: Span) {
    super(message);
    this.span = span;
  }
}
