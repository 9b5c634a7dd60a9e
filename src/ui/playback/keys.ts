import { resetZoom, seek, step, togglePlaying, usePlayback, zoomBy } from "./playback-store.ts";

const { setState } = usePlayback;

const ACTIONS = new Map<string, () => void>([
  [" ", togglePlaying],
  ["arrowleft", () => step(-1)],
  ["arrowright", () => step(1)],
  ["home", () => seek(0)],
  ["end", () => seek(1)],
  ["+", () => zoomBy(2)],
  ["=", () => zoomBy(2)],
  ["-", () => zoomBy(1 / 2)],
  ["0", resetZoom],
  ["l", () => setState(({ looping }) => ({ looping: !looping }))],
  ["f", () => setState(({ scale }) => ({ scale: scale === "same" ? "fit" : "same" }))],
]);

/** Takes keys while the focus is in the stage or nowhere, except those that the focused control has a use for. */
export function listenForKeys(stage: HTMLElement, clearSelection: () => void): () => void {
  const listener = (event: KeyboardEvent): void => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
    if (!stage.contains(target) && !target.contains(stage)) return;
    const own = key === " " ? "button, a, summary" : /^(Arrow|Home|End)/.test(key) ? "input, [role=radio]" : ":not(*)";
    if (target.matches(`${own}, select, textarea, input:not([type=range])`)) return;
    const action = key === "Escape" ? clearSelection : ACTIONS.get(key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    action();
  };
  addEventListener("keydown", listener);
  return () => removeEventListener("keydown", listener);
}
