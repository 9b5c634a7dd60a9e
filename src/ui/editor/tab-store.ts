import { create } from "zustand";
import type { Span } from "../../ir/diagnostic.ts";

interface Tabs {
  /** The first file is shown if there is none of this name. */
  readonly shown?: string;
  /** A place that the editor has yet to put its cursor at. */
  readonly target?: Span;
}

export const useTabs = create<Tabs>(() => ({}));

export function showFile(name: string): void {
  useTabs.setState({ shown: name });
}

export function goTo(span: Span): void {
  useTabs.setState({ shown: span.file, target: span });
}
