import { Check, ChevronLeft, ChevronRight, X } from "lucide-react";
import type { ReactNode } from "react";
import { withFigures, type Measurements } from "../../scenario/lesson-figures.ts";
import type { Prediction, Step } from "../../scenario/lesson.ts";
import { choicesOf, outcomeOf } from "../../scenario/prediction.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { backward, forward, reveal, useCourse } from "./course-store.ts";

export interface StepProps {
  readonly step: Step;
  /** Absent while they are running. */
  readonly runs?: Measurements;
}

export function StepText({ step, runs }: StepProps): ReactNode {
  const { lesson, index, revealed } = useCourse();
  const { caption, prediction, explanation } = step;
  const finished = revealed && index === lesson!.steps.length - 1;
  return (
    <>
      <div key={index} className="lesson-text" tabIndex={0} role="group" aria-label="Step" data-revealed={revealed}>
        {caption && <p className="lesson-caption">{withFigures(caption, runs)}</p>}
        {prediction && <Choices {...{ step, runs, prediction }} />}
        <p className="lesson-explanation" role="status">
          {revealed && runs && withFigures(explanation, runs)}
        </p>
      </div>
      <nav className="lesson-foot" aria-label="Steps">
        <IconButton
          icon={ChevronLeft}
          label="Back"
          title="Back (← or Page Up)"
          disabled={index === 0 && !(revealed && prediction)}
          onClick={backward}
        />
        <span className="muted" aria-live="polite">
          Step {index + 1} of {lesson!.steps.length}
        </span>
        <button
          type="button"
          className="button primary push"
          title="→ or Page Down"
          disabled={finished}
          onClick={forward}
        >
          {!revealed ? "Show the answer" : finished ? "The end" : "Next"}
          {!finished && <ChevronRight />}
        </button>
      </nav>
    </>
  );
}

export function Choices({ step, runs, prediction }: StepProps & { readonly prediction: Prediction }): ReactNode {
  const { revealed, guess } = useCourse();
  const outcome = revealed && runs ? outcomeOf(prediction, runs) : undefined;
  return (
    <div className="choices" role="group" aria-labelledby="lesson-question">
      <h3 id="lesson-question">{withFigures(prediction.question, runs)}</h3>
      {choicesOf(prediction, step.titles).map((text, index) => {
        const verdict = outcome === undefined ? undefined : index === outcome ? "right" : index === guess && "wrong";
        return (
          <button
            key={index}
            type="button"
            className="button"
            data-verdict={verdict || undefined}
            aria-pressed={index === guess}
            aria-disabled={revealed}
            onClick={() => revealed || reveal(index)}
          >
            <kbd aria-hidden>{index + 1}</kbd>
            <span>{text}</span>
            {verdict === "right" && <Check role="img" aria-hidden={false} aria-label="what happened" />}
            {verdict === "wrong" && <X role="img" aria-hidden={false} aria-label="not what happened" />}
          </button>
        );
      })}
      {revealed && runs && outcome === undefined && (
        <p className="lesson-problem">These runs have no figure “{prediction.figure}”.</p>
      )}
    </div>
  );
}
