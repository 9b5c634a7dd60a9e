import { Eye, Pencil, Plus, RefreshCw, SlidersHorizontal, Undo2, X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../controls/IconButton.tsx";
import { addStep, setEditing, updateStep } from "./authoring.ts";
import { exploreStep, leaveLesson, returnToLesson, useCourse } from "./course-store.ts";

/** For the header, while a lesson is on show. */
export function LessonTools(): ReactNode {
  const editing = useCourse((course) => course.editing);
  return (
    <>
      {!editing && (
        <button type="button" className="button" title="Open these runs with all the controls" onClick={exploreStep}>
          <SlidersHorizontal />
          Explore this step
        </button>
      )}
      <button type="button" className="button" onClick={() => setEditing(!editing)}>
        {editing ? <Eye /> : <Pencil />}
        {editing ? "Preview" : "Edit"}
      </button>
      <button type="button" className="button" onClick={leaveLesson}>
        <X />
        Leave the lesson
      </button>
    </>
  );
}

/** For the header, while a lesson waits for the user to come back. */
export function WaitingLesson(): ReactNode {
  const { lesson, index, editing } = useCourse();
  if (!lesson) return null;
  return (
    <div className="waiting-lesson" role="group" aria-label="The lesson in hand">
      {editing ? (
        <>
          <IconButton icon={Undo2} label="Back to the lesson" onClick={returnToLesson} />
          <button type="button" className="button" onClick={updateStep}>
            <RefreshCw />
            Use for step {index + 1}
          </button>
          <button type="button" className="button" onClick={addStep}>
            <Plus />
            Add as step {index + 2}
          </button>
        </>
      ) : (
        <button type="button" className="button quiet" title={lesson.title} onClick={returnToLesson}>
          <Undo2 />
          Back to the lesson
        </button>
      )}
      <IconButton icon={X} label="Put the lesson away" onClick={() => useCourse.setState({ lesson: undefined })} />
    </div>
  );
}
