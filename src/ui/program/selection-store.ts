import { create } from "zustand";
import type { Span } from "../../ir/diagnostic.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { configurationOf } from "../../scenario/sides.ts";
import { useSession } from "../session/session-store.ts";
import { forget } from "../session/view-store.ts";

/**
 * The one selection that all views share. References go by their place in the source, which is the same on both
 * sides, whatever each made of it.
 */
export const useSelection = create<{ spans: readonly Span[] }>(() => ({ spans: [] }));

const filesOf = (scenario: Scenario): unknown =>
  scenario.kind === "program" && configurationOf(scenario, "after").files;

// Places in the old text mean nothing in the new.
useSession.subscribe((now, before) => filesOf(now.scenario) !== filesOf(before.scenario) && select([]));

export const keyOf = ({ file, line, column, endLine, endColumn }: Span): string =>
  `${file}:${line}:${column}:${endLine}:${endColumn}`;

export function shareAny(some: readonly Span[], others: readonly Span[]): boolean {
  const keys = new Set(others.map(keyOf));
  return some.some((span) => keys.has(keyOf(span)));
}

export function select(spans: readonly Span[]): void {
  forget("focus");
  if (spans.length > 0 || useSelection.getState().spans.length > 0) useSelection.setState({ spans });
}

/** Selects, or clears the selection if it is just that already. */
export function toggleSelection(spans: readonly Span[]): void {
  const same = useSelection.getState().spans.map(keyOf).join() === spans.map(keyOf).join();
  select(same ? [] : spans);
}
