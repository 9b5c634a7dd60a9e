import { ArrowLeft, ArrowRight, SlidersHorizontal, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { SIDES } from "../../scenario/sides.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { moveStep, removeStep, revise, reviseStep } from "./authoring.ts";
import { exploreStep, goToStep, useCourse } from "./course-store.ts";
import { PredictionEditor } from "./PredictionEditor.tsx";
import { Prose } from "./Prose.tsx";
import type { StepProps } from "./StepText.tsx";

const SIDE_LABELS = { before: "Left title", after: "Right title" };

export function StepEditor({ step, runs }: StepProps): ReactNode {
  const { lesson, index } = useCourse();
  const { title, steps } = lesson!;
  return (
    <>
      <div className="lesson-form">
        <Line label="Lesson title" value={title} onChange={(typed) => revise({ title: typed })} />
        <div className="row" role="group" aria-label="Steps">
          {steps.map((_, each) => (
            <button
              key={each}
              type="button"
              className={`button icon ${each === index ? "primary" : ""}`}
              aria-label={`Step ${each + 1}`}
              aria-current={each === index && "step"}
              onClick={() => goToStep(each)}
            >
              {each + 1}
            </button>
          ))}
          <span className="push" />
          <IconButton
            icon={ArrowLeft}
            label="Move this step earlier"
            disabled={index === 0}
            onClick={() => moveStep(-1)}
          />
          <IconButton
            icon={ArrowRight}
            label="Move this step later"
            disabled={index === steps.length - 1}
            onClick={() => moveStep(1)}
          />
          <IconButton icon={Trash2} label="Delete this step" disabled={steps.length === 1} onClick={removeStep} />
        </div>
        <div key={index} className="lesson-fields">
          <div className="lesson-pair">
            {SIDES.map((side) => (
              <Line
                key={side}
                label={SIDE_LABELS[side]}
                value={step.titles[side]}
                onChange={(typed) => reviseStep({ titles: { ...step.titles, [side]: typed } })}
              />
            ))}
          </div>
          <Prose label="Caption" text={step.caption} runs={runs} onChange={(caption) => reviseStep({ caption })} />
          <PredictionEditor step={step} runs={runs} />
          <Prose
            label="Explanation"
            text={step.explanation}
            runs={runs}
            onChange={(explanation) => reviseStep({ explanation })}
          />
        </div>
      </div>
      <div className="lesson-foot">
        <button type="button" className="button" onClick={exploreStep}>
          <SlidersHorizontal />
          Change the runs, or add a step
        </button>
      </div>
    </>
  );
}

interface LineProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

function Line({ label, value, onChange }: LineProps): ReactNode {
  return (
    <label>
      {label}
      <span className="field">
        <input value={value} onChange={({ target }) => onChange(target.value)} />
      </span>
    </label>
  );
}
