import { parseLessonOrScenario, type Lesson } from "../../scenario/lesson.ts";
import { formatScenario, parseScenario, type Scenario } from "../../scenario/scenario.ts";

const DRAFT = "haloscope-draft:";
const CURRENT = "haloscope-current";
const CURRENT_DRAFT = "haloscope-current-draft";

/** What is on the screen, and the draft that holds it if its text is the user's own. */
export interface Sitting {
  readonly scenario: Scenario;
  readonly draft?: string;
}

interface Stored {
  readonly draft: string;
  readonly savedAt: number;
}

/** Drafts that the browser would not store last at least as long as the page. */
const unstored = new Map<string, string>();

/** Storage may be full or forbidden, and may hold what a newer release wrote. */
function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/**
 * Each save takes a new key and removes only the key that it succeeds. No key is ever rewritten, so two tabs that
 * edit one draft end with two drafts, and neither loses its text.
 */
export function saveDraft(content: Scenario | Lesson, predecessor?: string): { draft: string; stored: boolean } {
  const draft = `${DRAFT}${Date.now()}:${crypto.getRandomValues(new Uint32Array(1))[0]}`;
  const text = formatScenario(content);
  const stored = attempt(() => (localStorage.setItem(draft, text), true)) ?? false;
  if (!stored) unstored.set(draft, text);
  if (predecessor && stored) removeDraft(predecessor);
  else if (predecessor) unstored.delete(predecessor);
  return { draft, stored };
}

export function removeDraft(draft: string): void {
  unstored.delete(draft);
  attempt(() => localStorage.removeItem(draft));
}

/** Newest first. */
function listStored(): (Stored & { readonly content: Scenario | Lesson })[] {
  const entries: [string, string][] = [...(attempt(() => Object.entries(localStorage)) ?? []), ...unstored];
  return entries
    .filter(([key]) => key.startsWith(DRAFT))
    .flatMap(([draft, text]) => {
      const content = attempt(() => parseLessonOrScenario(text, "A draft"));
      return content ? [{ draft, content, savedAt: Number(draft.split(":")[1]) }] : [];
    })
    .toSorted((a, b) => b.savedAt - a.savedAt);
}

export function listDrafts(): (Stored & Sitting)[] {
  return listStored().flatMap(({ content, ...stored }) =>
    content.kind === "lesson" ? [] : { ...stored, scenario: content },
  );
}

export function listOwnLessons(): (Stored & { readonly lesson: Lesson })[] {
  return listStored().flatMap(({ content, ...stored }) =>
    content.kind === "lesson" ? { ...stored, lesson: content } : [],
  );
}

/** A reload finds what its own tab showed, and a new tab what any tab showed last. */
const PLACES = ["sessionStorage", "localStorage"] as const;

export function remember({ scenario, draft = "" }: Sitting): void {
  const text = formatScenario(scenario);
  for (const place of PLACES) {
    attempt(() => {
      // If the new one doesn't fit, the old one must not come back in its stead.
      window[place].removeItem(CURRENT);
      window[place].setItem(CURRENT_DRAFT, draft);
      window[place].setItem(CURRENT, text);
    });
  }
}

export function recall(): Sitting | undefined {
  const read = (storage: Storage): Sitting => ({
    scenario: parseScenario(storage.getItem(CURRENT) ?? "", "The last scenario"),
    draft: storage.getItem(CURRENT_DRAFT) || undefined,
  });
  return PLACES.map((place) => attempt(() => read(window[place]))).find(Boolean);
}
