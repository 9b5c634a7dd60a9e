import type { ReactNode } from "react";
import type { Step } from "../../scenario/lesson.ts";
import type { ProgramScenario } from "../../scenario/program-scenario.ts";
import { configurationOf, SIDES } from "../../scenario/sides.ts";
import { SourceText } from "../present/SourceText.tsx";
import { Inspector } from "../program/Inspector.tsx";
import { useRuns, useScenario } from "../program/program-runs.ts";
import { ProgramStage } from "../program/ProgramStage.tsx";
import { tintsOf } from "../program/references.ts";
import { useTints } from "../program/use-tints.ts";
import { currentRuns, StepLayout } from "./StepLayout.tsx";

export function ProgramStep({
  step,
  scenario,
}: {
  readonly step: Step;
  readonly scenario: ProgramScenario;
}): ReactNode {
  useScenario(scenario);
  const runs = useRuns();
  const tints = useTints();
  const current = currentRuns(scenario, runs);
  const [before, after] = SIDES.map((side) => {
    const { files } = configurationOf(scenario, side);
    return files.find(({ name }) => name === step.view.file) ?? files[0];
  });
  const sources = (before.text === after.text ? [after] : [before, after]).map((file, index) => (
    <SourceText key={index} file={file} tints={current ? tints : tintsOf([])} />
  ));
  return (
    <StepLayout step={step} runs={runs} sources={sources} inspector={<Inspector />}>
      <div className="card-body">
        <ProgramStage scenario={scenario} tints={tints} titles={step.titles} />
      </div>
    </StepLayout>
  );
}
