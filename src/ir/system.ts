import type { SourceFile } from "./diagnostic.ts";
import type { Value } from "./value.ts";

/** Everything outside a program that it can observe. */
export interface Inputs {
  readonly arguments: readonly string[];
  readonly standardInput: string;
  /** The virtual files that exist when the program starts. */
  readonly files: readonly SourceFile[];
  readonly seed: number;
}

/** A routine of the run-time library. It may throw a Refusal without a span, which the caller then adds. */
export type Implementation = (...operands: Value[]) => Value | void;

/** The run-time library, with the state of one run. */
export interface System {
  /** By the name of the Routine. */
  readonly routines: Readonly<Record<string, Implementation>>;
  /** Ends the run: flushes unfinished records and returns what was written. */
  finish(): Printed;
}

export interface Printed {
  readonly output: string;
  readonly errorOutput: string;
}
