/** A stretch of source text. Lines and columns count from 1, and `endColumn` is one past the last character. */
export interface Span {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export type DiagnosticCode =
  | "syntax"
  | "type"
  | "undeclared"
  | "unsupported"
  | "no-program"
  | "missing-file"
  | "directive"
  | "option"
  | "out-of-bounds"
  | "runtime"
  | "limit"
  | "internal";

export interface Diagnostic {
  readonly severity: "error" | "note";
  readonly code: DiagnosticCode;
  /** The cause and, where there is one, a way round it. */
  readonly message: string;
  /** Absent where the cause is not in the source, as with an option. */
  readonly span?: Span;
  /** With code `missing-file`: the name as the include line spells it. */
  readonly missingFile?: string;
}

/** Thrown when the input is at fault. Any other exception is a fault in Haloscope. */
export class Refusal extends Error {
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    super(diagnostics.map(formatDiagnostic).join("\n"));
    this.diagnostics = diagnostics;
  }
}

export function refuse(code: DiagnosticCode, message: string, span?: Span): never {
  throw new Refusal([{ severity: "error", code, message, span }]);
}

export function formatDiagnostic({ severity, code, message, span }: Diagnostic): string {
  const place = span ? `${span.file}:${span.line}:${span.column}: ` : "";
  return `${place}${severity}[${code}]: ${message}`;
}

export function joinSpans(first: Span, last: Span): Span {
  return { ...first, endLine: last.endLine, endColumn: last.endColumn };
}
