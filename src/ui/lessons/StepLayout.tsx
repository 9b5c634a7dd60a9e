import type { ReactNode } from "react";
import type { Measured, Measurements } from "../../scenario/lesson-figures.ts";
import type { Step } from "../../scenario/lesson.ts";
import { configurationOf, SIDES, type Comparison, type SideName } from "../../scenario/sides.ts";
import { refusalIn, type SideRun } from "../runs/create-runs.ts";
import { useCourse } from "./course-store.ts";
import { Setup } from "./Setup.tsx";
import { StepEditor } from "./StepEditor.tsx";
import { StepText } from "./StepText.tsx";

type Runs = Readonly<Record<SideName, SideRun<unknown, Measured, { readonly verified: boolean }>>>;

interface Props {
  readonly step: Step;
  readonly runs: Runs;
  /** What there is to read while the runs are hidden. */
  readonly sources?: ReactNode;
  /** Says what is selected in the runs. */
  readonly inspector?: ReactNode;
  /** The runs. */
  readonly children: ReactNode;
}

/** The results of this very scenario, and never those that are left from the step before. */
export function currentRuns(scenario: Comparison<object>, runs: Runs): Measurements | undefined {
  const [before, after] = SIDES.map((side) => {
    const { key, timing, shown } = runs[side];
    return key === JSON.stringify(configurationOf(scenario, side)) && timing.kind === "done"
      ? shown?.result
      : undefined;
  });
  return before && after && { before, after };
}

export function StepLayout({ step, runs, sources, inspector, children }: Props): ReactNode {
  const { revealed, editing } = useCourse();
  const current = currentRuns(step.scenario, runs);
  const [problem] = SIDES.flatMap((side) => refusalIn(runs[side].timing) ?? []);
  const unverified = SIDES.map((side) => runs[side].check).some(
    (check) => check?.kind === "done" && !check.result.verified,
  );
  return (
    <div className="show">
      <section className="card lesson" aria-label="Lesson" aria-busy={!current && !problem}>
        {editing ? <StepEditor step={step} runs={current} /> : <StepText step={step} runs={current} />}
        {unverified && (
          <p className="lesson-problem" role="alert">
            A run of this step failed verification. Explore the step for the cause.
          </p>
        )}
        {revealed && inspector}
        {problem && (
          <p className="lesson-problem" role="alert">
            This step cannot run: {problem.message}
          </p>
        )}
      </section>
      {revealed ? (
        <section className="card" aria-label="Simulation">
          {children}
        </section>
      ) : (
        <section className="card setup" aria-label="The two runs">
          <Setup step={step} runs={current} />
          <div className="setup-sources">{sources}</div>
        </section>
      )}
    </div>
  );
}
