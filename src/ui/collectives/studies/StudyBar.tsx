import type { ReactNode } from "react";
import type { StudyConfiguration, StudyScenario } from "../../../scenario/collective-scenario.ts";
import { configurationOf } from "../../../scenario/sides.ts";
import { formatShape, parseCount, parseShape } from "../../../scenario/typed-values.ts";
import { Segments } from "../../controls/Segments.tsx";
import { Stepper } from "../../controls/Stepper.tsx";
import { show } from "../../session/session-store.ts";
import { withStudy } from "../changes.ts";
import { Entry } from "../Entry.tsx";
import { SubjectPicker } from "../SubjectPicker.tsx";
import "./studies.css";

/** The study and the size of its problem. */
export function StudyBar({ scenario }: { readonly scenario: StudyScenario }): ReactNode {
  const { study, shape, points, dimensions } = configurationOf(scenario, "after");
  const change = (options: Partial<StudyConfiguration>): void => show(withStudy(scenario, options));
  return (
    <div className="toolbar">
      <SubjectPicker scenario={scenario} />
      {study === "fft" ? (
        <>
          <Stepper
            name="points"
            hint="A power of two, over all dimensions"
            value={points}
            onEnter={(text) => change({ points: parseCount(text) })}
          />
          <Segments
            label="Dimensions"
            options={["1-D", "3-D"]}
            value={`${dimensions}-D`}
            onChange={(text) => change({ dimensions: text === "3-D" ? 3 : 1 })}
          />
        </>
      ) : (
        <>
          <Entry
            name="shape"
            hint="P × Q × R, where A is P × Q and B is Q × R"
            value={formatShape(shape)}
            onEnter={(text) => change({ shape: parseShape(text) })}
          />
          <span className="hint">
            A {formatShape(shape.slice(0, 2))}, B {formatShape(shape.slice(1))}
          </span>
        </>
      )}
    </div>
  );
}
