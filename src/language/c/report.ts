import { formatDiagnostic, Refusal, type Diagnostic, type DiagnosticCode, type Span } from "../../ir/diagnostic.ts";

const ERROR_LIMIT = 20;

/** The faults and notes found so far. */
export class Report {
  readonly errors: Diagnostic[] = [];
  readonly notes: Diagnostic[] = [];

  /** Throws all of them once there is no point in going on. */
  add({ diagnostics }: Refusal): void {
    const known = new Set(this.errors.map(formatDiagnostic));
    this.errors.push(...diagnostics.filter((diagnostic) => !known.has(formatDiagnostic(diagnostic))));
    if (this.errors.length >= ERROR_LIMIT || diagnostics.some(({ code }) => code === "limit")) this.check();
  }

  /** Each message is given once. */
  note(code: DiagnosticCode, message: string, span: Span): void {
    if (!this.notes.some((note) => note.message === message))
      this.notes.push({ severity: "note", code, message, span });
  }

  check(): void {
    if (this.errors.length > 0) throw new Refusal(this.errors);
  }
}
