import { choicesOf } from "../../scenario/prediction.ts";
import { backward, forward, reveal, useCourse } from "../lessons/course-store.ts";
import { step, togglePlaying } from "../playback/playback-store.ts";
import { present, useDisplay } from "../session/display-store.ts";
import { useSession } from "../session/session-store.ts";

/** Clickers send Page Down and Page Up, or arrows. With Shift, an arrow is left to step through the messages. */
const LESSON_KEYS = new Map([
  ["PageDown", forward],
  ["ArrowRight", forward],
  ["PageUp", backward],
  ["ArrowLeft", backward],
]);

const SHOW_KEYS = new Map([
  ["PageDown", () => step(1)],
  ["PageUp", () => step(-1)],
]);

function actionOf({ key, shiftKey, target }: KeyboardEvent): (() => void) | undefined {
  const { presenting } = useDisplay.getState();
  const { lesson, index, editing, revealed } = useCourse.getState();
  if (key === "Escape" && presenting) return () => present(false);
  if (!useSession.getState().inLesson) return presenting ? SHOW_KEYS.get(key) : undefined;
  if (editing) return undefined;
  // A choice that was clicked keeps the focus, and has no more use for Space.
  if (key === " " && revealed && (target as Element).closest(".choices")) return togglePlaying;
  const { prediction, titles } = lesson!.steps[index];
  if (prediction && !revealed && Number(key) - 1 in choicesOf(prediction, titles)) return () => reveal(Number(key) - 1);
  return shiftKey ? undefined : LESSON_KEYS.get(key);
}

/** Listens ahead of the stage, which has another use for the arrows. */
export function listenForClicker(): void {
  const listener = (event: KeyboardEvent): void => {
    const { target, key, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return;
    const arrowUsers = key.startsWith("Arrow") ? ", input[type=range], [role=radio]" : "";
    if (target.closest(`.flyout, select, textarea, input:not([type=range], [type=checkbox])${arrowUsers}`)) return;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
  addEventListener("keydown", listener, { capture: true });
}
