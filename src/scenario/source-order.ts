import type { Span } from "../ir/diagnostic.ts";

/** Compares places for sorting. Files go by name, in the same order under every locale. */
export function inSourceOrder(a: Span, b: Span): number {
  return Number(a.file > b.file) - Number(a.file < b.file) || a.line - b.line || a.column - b.column;
}
