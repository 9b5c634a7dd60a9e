import { useEffect, useRef, type RefObject } from "react";

/** Scrolls a list to its first pressed item when the selection changes, unless the list itself made the change. */
export function useReveal<List extends HTMLElement>(selection: unknown): RefObject<List | null> {
  const list = useRef<List>(null);
  useEffect(() => {
    if (list.current?.contains(document.activeElement)) return;
    list.current?.querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest" });
  }, [selection]);
  return list;
}
