import { ChevronDown, GraduationCap, Plus, Trash2 } from "lucide-react";
import { Popover } from "radix-ui";
import { useState, type ReactNode } from "react";
import type { Lesson } from "../../scenario/lesson.ts";
import { LESSONS } from "../../scenario/lessons.ts";
import { Flyout } from "../controls/Flyout.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { Choice } from "../header/Choice.tsx";
import { useSession } from "../session/session-store.ts";
import { listOwnLessons, removeDraft } from "../session/storage.ts";
import { startLesson } from "./authoring.ts";
import { openLesson, useCourse } from "./course-store.ts";

const sizeOf = ({ steps }: Lesson): string => `${steps.length} ${steps.length === 1 ? "step" : "steps"}`;

export function LessonPicker(): ReactNode {
  const current = useCourse(({ lesson }) => lesson);
  const inLesson = useSession((session) => session.inLesson);
  const trigger = (
    <button type="button" className="button">
      <GraduationCap />
      Lessons
      <ChevronDown />
    </button>
  );
  return (
    <Flyout label="Lessons" trigger={trigger}>
      <div className="gallery">
        {Object.entries(LESSONS).map(([topic, lessons]) => (
          <section key={topic}>
            <h2>{topic}</h2>
            {lessons.map((lesson) => (
              <Choice
                key={lesson.title}
                title={lesson.title}
                summary={sizeOf(lesson)}
                current={lesson === current}
                onClick={() => openLesson({ lesson })}
              />
            ))}
          </section>
        ))}
      </div>
      <OwnLessons />
      {!inLesson && (
        <div className="gallery-foot row">
          <Popover.Close className="button" onClick={startLesson}>
            <Plus />
            New lesson
          </Popover.Close>
          <span className="hint">What is on the screen becomes its first step.</span>
        </div>
      )}
    </Flyout>
  );
}

function OwnLessons(): ReactNode {
  const [lessons, setLessons] = useState(listOwnLessons);
  const current = useCourse(({ draft }) => draft);
  if (lessons.length === 0) return null;
  return (
    <section className="gallery-foot">
      <h2>Your lessons</h2>
      <ul className="drafts">
        {lessons.map(({ draft, lesson }) => {
          const remove = (): void => {
            if (!confirm(`Delete your lesson “${lesson.title}”?`)) return;
            removeDraft(draft);
            setLessons(listOwnLessons());
            if (draft === current) useCourse.setState({ draft: undefined });
          };
          return (
            <li key={draft}>
              <Choice
                title={lesson.title}
                summary={sizeOf(lesson)}
                current={draft === current}
                onClick={() => openLesson({ lesson, draft })}
              />
              <IconButton icon={Trash2} label="Delete this lesson" onClick={remove} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
