import { create } from "zustand";
import type { Lesson } from "../../scenario/lesson.ts";
import { beginEntry } from "../session/history.ts";
import { dismissNotice } from "../session/notice-store.ts";
import { open, useSession } from "../session/session-store.ts";
import { restoreView } from "../session/view.ts";

/** The lesson in hand. It stays while the user looks at something else, so that they can come back. */
export interface Course {
  readonly lesson?: Lesson;
  /** Where it is stored, if it is the user's own. */
  readonly draft?: string;
  readonly index: number;
  /** Whether the step's runs and explanation are on show. */
  readonly revealed: boolean;
  readonly guess?: number;
  readonly editing: boolean;
}

export const useCourse = create<Course>(() => ({ index: 0, revealed: false, editing: false }));

type Place = Pick<Course, "draft"> & Partial<Pick<Course, "index" | "editing">> & { readonly lesson: Lesson };

export function goToStep(index: number, revealed = false): void {
  const { lesson, editing } = useCourse.getState();
  const step = lesson?.steps[index];
  if (!step) return;
  useCourse.setState({ index, revealed: revealed || editing || !step.prediction, guess: undefined });
  restoreView(step.view);
}

export function resumeLesson({ lesson, draft, index = 0, editing = false }: Place): void {
  const within = Math.min(index, lesson.steps.length - 1);
  dismissNotice();
  useCourse.setState({ lesson, draft, index: within, editing });
  useSession.setState({ inLesson: true });
  goToStep(within);
}

export function openLesson(place: Place): void {
  beginEntry();
  resumeLesson(place);
}

export function returnToLesson(): void {
  const course = useCourse.getState();
  openLesson({ ...course, lesson: course.lesson! });
}

/** Goes back to the user's own work, which a lesson never touches. */
export function leaveLesson(): void {
  beginEntry();
  useSession.setState({ inLesson: false });
  restoreView({});
}

/** Opens the step's scenario with all the controls. */
export function exploreStep(): void {
  const { lesson, index } = useCourse.getState();
  const { scenario, view } = lesson!.steps[index];
  open({ scenario });
  restoreView(view);
}

export function reveal(guess?: number): void {
  goToStep(useCourse.getState().index, true);
  useCourse.setState({ guess });
}

/** One click of a clicker: a question, its answer, the next question. */
export function forward(): void {
  const { index, revealed } = useCourse.getState();
  if (revealed) goToStep(index + 1);
  else reveal();
}

export function backward(): void {
  const { lesson, index, revealed, editing } = useCourse.getState();
  if (revealed && !editing && lesson!.steps[index].prediction) goToStep(index);
  else goToStep(index - 1, true);
}
