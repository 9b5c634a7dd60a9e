import * as v from "valibot";
import { parseLessonOrScenario, type Lesson } from "../../scenario/lesson.ts";
import { isLink, linkTo, readLink } from "../../scenario/link.ts";
import { parseScenario, type Scenario } from "../../scenario/scenario.ts";
import type { View } from "../../scenario/view.ts";
import { resumeLesson, useCourse } from "../lessons/course-store.ts";
import { bareAddress, beginEntry, dropRecord, record } from "./history.ts";
import { notifyUnopened } from "./notice-store.ts";
import { resume, sameScenario, useSession } from "./session-store.ts";
import { captureView, restoreView } from "./view.ts";

/** An entry of the history outlasts a release, so it holds text that is checked like a file's. */
const entry = v.object({
  scenario: v.string(),
  draft: v.optional(v.string()),
  course: v.optional(
    v.object({ lesson: v.string(), draft: v.optional(v.string()), index: v.number(), editing: v.boolean() }),
  ),
  inLesson: v.boolean(),
});

/** What the link in the address bar holds. */
let addressed: Scenario | Lesson | undefined;

/** While the screen is being made to match the address, its changes lead nowhere new. */
let following = false;

export function onShow(): Scenario | Lesson {
  const { scenario, inLesson } = useSession.getState();
  return (inLesson && useCourse.getState().lesson) || scenario;
}

function snapshot(): v.InferOutput<typeof entry> {
  const { scenario, draft, inLesson } = useSession.getState();
  const { lesson, draft: lessonDraft, index, editing } = useCourse.getState();
  const course = lesson && { lesson: JSON.stringify(lesson), draft: lessonDraft, index, editing };
  return { scenario: JSON.stringify(scenario), draft, course, inLesson };
}

function follow(change: () => void): void {
  following = true;
  try {
    change();
  } finally {
    following = false;
    record(snapshot);
  }
}

function showLinked(content: Scenario | Lesson, view: View): void {
  const session = useSession.getState();
  if (content.kind === "lesson") resumeLesson({ lesson: content, index: view.step ?? 0 });
  else {
    resume(sameScenario(content, session.scenario) ? session : { scenario: content });
    restoreView(view);
  }
  addressed = onShow();
}

/** At a reload the tab's own storage has the newer scenario, so only the lesson is taken from the entry. */
function showEntry({ scenario, draft, course, inLesson }: v.InferOutput<typeof entry>, reloaded: boolean): void {
  const lesson = course && parseLessonOrScenario(course.lesson, "The history");
  if (!reloaded) resume({ scenario: parseScenario(scenario, "The history"), draft });
  // A lesson that is only waiting in the wings may have been edited since.
  if (lesson?.kind === "lesson" && (inLesson || reloaded)) {
    resumeLesson({ ...course!, lesson });
    useSession.setState({ inLesson });
  }
}

async function openAddress(reloaded: boolean): Promise<void> {
  dropRecord();
  const { hash } = location;
  const state: unknown = history.state;
  try {
    if (isLink(hash)) {
      const { text, view } = await readLink(hash);
      if (location.hash === hash) follow(() => showLinked(parseLessonOrScenario(text, "The link"), view));
    } else follow(() => v.is(entry, state) && showEntry(state, reloaded));
  } catch (error) {
    notifyUnopened(error);
    history.replaceState(snapshot(), "", bareAddress());
  }
}

/** Shows what the address and the history hold, now and at each move through them. */
export function followAddress(): Promise<void> {
  addEventListener("popstate", () => void openAddress(false));
  const keepUp = (moved: boolean): void => {
    if (following) return;
    // Once the screen differs from the link, a reload must bring back the screen. Back still leads to the link.
    if (isLink(location.hash) && (moved || onShow() !== addressed)) beginEntry();
    record(snapshot);
  };
  useSession.subscribe(() => keepUp(false));
  useCourse.subscribe((now, before) => keepUp(now.index !== before.index));
  return openAddress(true);
}

/** A link to the screen, for the whole page or for a frame. */
export function linkToScreen(form: "page" | "embed"): string {
  const content = onShow();
  const base = new URL(location.href);
  base.search = form === "embed" ? "embed" : "";
  const { index } = useCourse.getState();
  return linkTo(content, base.href, content.kind !== "lesson" ? captureView() : index > 0 ? { step: index } : {});
}

/** Puts a link to the screen in the address bar, and returns it. */
export function publishAddress(): string {
  const link = linkToScreen("page");
  addressed = onShow();
  history.replaceState(snapshot(), "", link);
  return link;
}
