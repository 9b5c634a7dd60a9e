import { EMBEDDED } from "./display-store.ts";

/** In milliseconds. Browsers refuse to rewrite an entry at every keystroke. */
const PAUSE = 250;

let pending: { readonly timer: ReturnType<typeof setTimeout>; readonly state: () => unknown } | undefined;

export const bareAddress = (): string => location.pathname + location.search;

/** For when the browser has already moved to another entry. */
export function dropRecord(): void {
  clearTimeout(pending?.timer);
  pending = undefined;
}

function flush(): void {
  const state = pending?.state;
  dropRecord();
  if (state) history.replaceState(state(), "");
}

/** Keeps what is on the screen in the history's present entry, for Back and Forward. */
export function record(state: () => unknown): void {
  dropRecord();
  if (!EMBEDDED) pending = { timer: setTimeout(flush, PAUSE), state };
}

/** Call it before the screen changes to something else that Back should undo. */
export function beginEntry(): void {
  flush();
  if (!EMBEDDED) history.pushState(null, "", bareAddress());
}

addEventListener("beforeunload", flush);
