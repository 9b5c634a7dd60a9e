import type { Size } from "../language/parsed.ts";

export type { Size };

export interface Progress {
  /** What is being done, for people: "Simulating: 1,200,000 messages". */
  readonly text: string;
  /** From 0 to 1, where it is known. */
  readonly fraction?: number;
  /** Reported once, as soon as the source is read, so that a run that never ends can be made smaller. */
  readonly sizes?: readonly Size[];
}

/** A computation in slices. Its host shows the progress, and cancels it by not resuming it. */
export type Work<Result> = Generator<Progress, Result, void>;

/** Runs all the slices. */
export function complete<Result>(work: Work<Result>, report?: (progress: Progress) => void): Result {
  for (let next = work.next(); ; next = work.next()) {
    if (next.done) return next.value;
    report?.(next.value);
  }
}
