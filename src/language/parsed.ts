import type { Diagnostic, Span } from "../ir/diagnostic.ts";
import type { Unit } from "../ir/unit.ts";

/** A number that can be overridden by name: a PARAMETER, a macro or a fragment's free name. */
export interface Size {
  readonly name: string;
  /** After any override. */
  readonly value: number;
  readonly span: Span;
}

export interface Parsed {
  readonly unit: Unit;
  readonly notes: readonly Diagnostic[];
  readonly sizes: readonly Size[];
}

/** What a front end returns. */
export interface Translation extends Parsed {
  /** The overrides, as the user spelled them, that were used or that the preprocessor tested. Others may be in it. */
  readonly known: ReadonlySet<string>;
}
