import { create } from "zustand";
import { EXAMPLES } from "../../scenario/examples.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import { configurationOf, withChange } from "../../scenario/sides.ts";
import { dismissNotice, notify } from "./notice-store.ts";
import { recall, remember, removeDraft, saveDraft, type Sitting } from "./storage.ts";

interface Session extends Sitting {
  /** Whether the last change was a keystroke, after which more are likely. */
  readonly typing: boolean;
}

export const useSession = create<Session>(() => ({
  ...(recall() ?? { scenario: EXAMPLES[0].scenario }),
  typing: false,
}));

useSession.subscribe(remember);

export const sameScenario = (a: Scenario, b: Scenario): boolean => JSON.stringify(a) === JSON.stringify(b);

function isBlank(scenario: Scenario): boolean {
  if (scenario.kind !== "program") return true;
  const { files, standardInput } = configurationOf(scenario, "after");
  return !standardInput && files.every(({ text }) => text.trim() === "");
}

/** Shows another scenario. The user's own text stays among the drafts. */
export function open(sitting: Sitting): void {
  const { scenario, draft } = useSession.getState();
  dismissNotice();
  if (draft && draft !== sitting.draft) {
    if (isBlank(scenario)) removeDraft(draft);
    else notify("info", "Your edited program is kept: see “Your drafts” among the examples.");
  }
  useSession.setState({ scenario: sitting.scenario, draft: sitting.draft, typing: false });
}

/** Replaces a scenario that has no text, and so no draft. */
export function show(scenario: Scenario): void {
  useSession.setState({ scenario, draft: undefined, typing: false });
}

function save(scenario: Scenario): string {
  const { draft, stored } = saveDraft(scenario, useSession.getState().draft);
  if (!stored)
    notify("error", "This browser’s storage is full or blocked, so a reload would lose your edits. Share keeps them.");
  return draft;
}

/** Changes options of the scenario on the screen. */
export function change(options: Partial<Scenario["shared"]>): void {
  const session = useSession.getState();
  const scenario = withChange(session.scenario, options);
  useSession.setState({ scenario, draft: session.draft && save(scenario), typing: false });
}

/** Changes text, which makes the scenario a draft of the user's. */
export function write(text: Partial<Scenario["shared"]>): void {
  const scenario = withChange(useSession.getState().scenario, text);
  useSession.setState({ scenario, draft: save(scenario), typing: true });
}
