import { refuse, Refusal, type Span } from "../ir/diagnostic.ts";

const MOST_STEPS = 5e9;

/** Where a run is, and how much it has done. A step is one trip of a counted loop. */
export class Meter {
  steps = 0;
  /** The last statement begun that can fail. */
  span: Span | undefined;

  spend(steps: number, span: Span): void {
    if ((this.steps += steps) <= MOST_STEPS) return;
    const message = `the program is still running at the limit of ${MOST_STEPS.toExponential()} steps`;
    refuse("limit", `${message}; check that this loop ends, or use a smaller size`, span);
  }

  /** Runs the code, placing any refusal that has no span at the current statement. */
  watch<T>(run: () => T): T {
    try {
      return run();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(error.diagnostics.map((diagnostic) => ({ ...diagnostic, span: diagnostic.span ?? this.span })));
    }
  }
}
