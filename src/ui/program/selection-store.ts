import { create } from "zustand";
import type { Span } from "../../ir/diagnostic.ts";

/**
 * The one selection that all views share. References go by their place in the source, which is the same on both
 * sides, whatever each made of it.
 */
export const useSelection = create<{ spans: readonly Span[] }>(() => ({ spans: [] }));

export const keyOf = ({ file, line, column, endLine, endColumn }: Span): string =>
  `${file}:${line}:${column}:${endLine}:${endColumn}`;

export function shareAny(some: readonly Span[], others: readonly Span[]): boolean {
  const keys = new Set(others.map(keyOf));
  return some.some((span) => keys.has(keyOf(span)));
}

export function select(spans: readonly Span[]): void {
  if (spans.length > 0 || useSelection.getState().spans.length > 0) useSelection.setState({ spans });
}

/** Selects, or clears the selection if it is just that already. */
export function toggleSelection(spans: readonly Span[]): void {
  const same = useSelection.getState().spans.map(keyOf).join() === spans.map(keyOf).join();
  select(same ? [] : spans);
}
