import { lessonOf, MOST_STEPS, type Lesson, type Step } from "../../scenario/lesson.ts";
import { notify } from "../session/notice-store.ts";
import { keep, useSession } from "../session/session-store.ts";
import { captureView } from "../session/view.ts";
import { goToStep, openLesson, returnToLesson, useCourse } from "./course-store.ts";

/** Any change makes the lesson one of the user's own, so a built-in or linked one is copied. */
export function revise(change: Partial<Lesson>, index = useCourse.getState().index): void {
  const course = useCourse.getState();
  const lesson = { ...course.lesson!, ...change };
  useCourse.setState({ lesson, index, draft: keep(lesson, course.draft) });
}

export function reviseStep(change: Partial<Step>): void {
  const { lesson, index } = useCourse.getState();
  revise({ steps: lesson!.steps.with(index, { ...lesson!.steps[index], ...change }) });
}

export function setEditing(editing: boolean): void {
  useCourse.setState({ editing });
  goToStep(useCourse.getState().index);
}

function stepOnScreen(): Step | undefined {
  const { scenario } = useSession.getState();
  if (scenario.kind !== "study") return lessonOf("", [{ scenario, view: captureView() }]).steps[0];
  notify("error", "A step shows a program or a collective operation. Share a study by its own link.");
  return undefined;
}

export function startLesson(): void {
  const step = stepOnScreen();
  if (!step) return;
  const lesson = lessonOf("My lesson", [step]);
  openLesson({ lesson, draft: keep(lesson), editing: true });
}

/** Puts the screen into the lesson, after the present step. */
export function addStep(): void {
  const { lesson, index } = useCourse.getState();
  if (lesson!.steps.length === MOST_STEPS) return notify("error", `A lesson has at most ${MOST_STEPS} steps.`);
  const step = stepOnScreen();
  if (!step) return;
  revise({ steps: lesson!.steps.toSpliced(index + 1, 0, step) }, index + 1);
  returnToLesson();
}

/** Gives the present step the scenario on the screen, and keeps its words. */
export function updateStep(): void {
  const step = stepOnScreen();
  if (!step) return;
  reviseStep({ scenario: step.scenario, view: step.view });
  returnToLesson();
}

export function moveStep(by: 1 | -1): void {
  const { lesson, index } = useCourse.getState();
  const { steps } = lesson!;
  revise({ steps: steps.toSpliced(index, 1).toSpliced(index + by, 0, steps[index]) }, index + by);
}

export function removeStep(): void {
  const { lesson, index } = useCourse.getState();
  if (!confirm(`Delete step ${index + 1}?`)) return;
  revise({ steps: lesson!.steps.toSpliced(index, 1) }, Math.max(index - 1, 0));
  goToStep(Math.max(index - 1, 0));
}
