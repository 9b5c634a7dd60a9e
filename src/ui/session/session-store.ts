import { create } from "zustand";
import { EXAMPLES } from "../../scenario/examples.ts";
import type { Lesson } from "../../scenario/lesson.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { configurationOf, SIDES, withChange, withOwn, withShared, type SideName } from "../../scenario/sides.ts";
import { EMBEDDED } from "./display-store.ts";
import { beginEntry } from "./history.ts";
import { dismissNotice, notify } from "./notice-store.ts";
import { recall, remember, removeDraft, saveDraft, type Sitting } from "./storage.ts";
import { forget, useChoices } from "./view-store.ts";

interface Session extends Sitting {
  /** Whether the last change was a keystroke, after which more are likely. */
  readonly typing: boolean;
  /** Whether a lesson covers the scenario. */
  readonly inLesson: boolean;
}

export const useSession = create<Session>(() => ({
  ...((!EMBEDDED && recall()) || { scenario: EXAMPLES[0].scenario }),
  typing: false,
  inLesson: false,
}));

if (!EMBEDDED) useSession.subscribe(remember);

export const sameScenario = (a: Scenario, b: Scenario): boolean => JSON.stringify(a) === JSON.stringify(b);

function isBlank(scenario: Scenario): boolean {
  if (scenario.kind !== "program") return true;
  const { files, standardInput } = configurationOf(scenario, "after");
  return !standardInput && files.every(({ text }) => text.trim() === "");
}

/** Shows another scenario. The user's own text stays among the drafts. */
export function open(sitting: Sitting): void {
  beginEntry();
  resume(sitting);
}

/** Like `open`, for a place that the history already has. */
export function resume(sitting: Sitting): void {
  const { scenario, draft } = useSession.getState();
  dismissNotice();
  if (sitting.scenario !== scenario) ["editing", "side", "focus"].forEach(forget);
  if (draft && draft !== sitting.draft) {
    if (isBlank(scenario)) removeDraft(draft);
    else notify("info", "Your edited program is kept: see “Your drafts” among the examples.");
  }
  useSession.setState({ scenario: sitting.scenario, draft: sitting.draft, typing: false, inLesson: false });
}

/** Replaces a scenario that has no text, and so no draft. */
export function show(scenario: Scenario): void {
  useSession.setState({ scenario, draft: undefined, typing: false });
}

/** Stores the user's own scenario or lesson in place of an earlier draft of it. */
export function keep(content: Scenario | Lesson, predecessor?: string): string {
  const { draft, stored } = saveDraft(content, predecessor);
  if (!stored)
    notify("error", "This browser’s storage is full or blocked, so a reload would lose your edits. Share keeps them.");
  return draft;
}

const save = (scenario: Scenario): string => keep(scenario, useSession.getState().draft);

/** The side that the controls and the editor change alone, if they do not change both. */
export function editedSide(): SideName | undefined {
  const isProgram = useSession.getState().scenario.kind === "program";
  return SIDES.find((name) => isProgram && name === useChoices.getState().editing);
}

function changed(options: Partial<Scenario["shared"]>): Scenario {
  const [{ scenario }, side] = [useSession.getState(), editedSide()];
  return side ? withOwn(scenario, side, options) : withChange(scenario, options);
}

function revise(scenario: Scenario): void {
  // The selected message or link would be another in the new run.
  forget("focus");
  useSession.setState({ scenario, draft: useSession.getState().draft && save(scenario), typing: false });
}

/** Changes options of the scenario on the screen. */
export function change(options: Partial<Scenario["shared"]>): void {
  revise(changed(options));
}

export function changeSide(side: SideName, options: Partial<Scenario["shared"]>): void {
  revise(withOwn(useSession.getState().scenario, side, options));
}

/** Gives both sides the same value, whatever they had of their own. */
export function rejoinSides(options: Partial<Scenario["shared"]>): void {
  revise(withShared(useSession.getState().scenario, options));
}

/** Changes text, which makes the scenario a draft of the user's. */
export function write(text: Partial<Scenario["shared"]>): void {
  const scenario = changed(text);
  useSession.setState({ scenario, draft: save(scenario), typing: true, inLesson: false });
}
