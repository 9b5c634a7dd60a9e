import type { ReactNode } from "react";
import { FIGURE_NAMES, type FigureName } from "../../scenario/lesson-figures.ts";
import { ASKS, parseBounds, predictionOf, type Prediction } from "../../scenario/lesson.ts";
import { choicesOf, outcomeOf } from "../../scenario/prediction.ts";
import { Field } from "../controls/Field.tsx";
import { reviseStep } from "./authoring.ts";
import type { StepProps } from "./StepText.tsx";

const ASKING: Record<Prediction["ask"], string> = {
  least: "which side has less",
  most: "which side has more",
  ratio: "left over right, of",
  value: "the right side’s",
};

export function PredictionEditor({ step, runs }: StepProps): ReactNode {
  const { prediction, titles } = step;
  const revise = (change: Partial<Prediction>): void => reviseStep({ prediction: { ...prediction!, ...change } });
  const outcome = prediction && runs && outcomeOf(prediction, runs);
  return (
    <div className="lesson-fields">
      <label className="check">
        <input
          type="checkbox"
          checked={prediction !== null}
          onChange={() => reviseStep({ prediction: prediction ? null : predictionOf("Which is faster?") })}
        />
        Ask for a prediction first
      </label>
      {prediction && (
        <>
          <span className="field">
            <input
              aria-label="Question"
              value={prediction.question}
              onChange={({ target }) => revise({ question: target.value })}
            />
          </span>
          <div className="lesson-pair">
            <select
              className="select"
              aria-label="What to predict"
              value={prediction.ask}
              onChange={({ target }) => revise({ ask: target.value as Prediction["ask"] })}
            >
              {ASKS.map((ask) => (
                <option key={ask} value={ask}>
                  {ASKING[ask]}
                </option>
              ))}
            </select>
            <select
              className="select"
              aria-label="Figure to predict"
              value={prediction.figure}
              onChange={({ target }) => revise({ figure: target.value as FigureName })}
            >
              {FIGURE_NAMES.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </div>
          {(prediction.ask === "ratio" || prediction.ask === "value") && (
            <label>
              Bounds between the choices
              <Field
                label="Bounds between the choices"
                value={prediction.bounds.join(", ")}
                onEnter={(text) => revise({ bounds: parseBounds(text) })}
              />
            </label>
          )}
          <p className="hint">
            Choices: {choicesOf(prediction, titles).join(" · ")}.{" "}
            {runs && (
              <strong>
                {typeof outcome === "number"
                  ? `The runs say: ${choicesOf(prediction, titles)[outcome]}.`
                  : "These runs have no such figure."}
              </strong>
            )}
          </p>
        </>
      )}
    </div>
  );
}
