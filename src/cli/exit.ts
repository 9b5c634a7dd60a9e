import type { Diagnostic } from "../ir/diagnostic.ts";
import { diagnosticsOf, formatDiagnostic } from "../scenario/failure.ts";

export const EXIT = { refused: 1, usage: 2, unverified: 3, internal: 70 } as const;

/** A scenario names its files without their folders. This leads back to the paths that were given. */
export type Paths = ReadonlyMap<string, string>;

export function printDiagnostics(diagnostics: readonly Diagnostic[], paths?: Paths): void {
  for (const { span, ...rest } of diagnostics) {
    console.error(formatDiagnostic({ ...rest, span: span && { ...span, file: paths?.get(span.file) ?? span.file } }));
  }
}

export function reportFailure(error: unknown, paths?: Paths): void {
  const diagnostics = diagnosticsOf(error);
  printDiagnostics(diagnostics, paths);
  const { code } = diagnostics[0];
  process.exitCode = code === "option" ? EXIT.usage : code === "internal" ? EXIT.internal : EXIT.refused;
  if (code === "internal" && process.env.HALOSCOPE_DEBUG) console.error(error);
}
