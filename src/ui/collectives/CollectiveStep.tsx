import type { ReactNode } from "react";
import type { CollectiveScenario } from "../../scenario/collective-scenario.ts";
import type { Step } from "../../scenario/lesson.ts";
import { Duel } from "./Duel.tsx";
import { useRuns, useScenario } from "./operation/operation-runs.ts";
import { StepLayout } from "../lessons/StepLayout.tsx";
import "./collectives.css";

interface Props {
  readonly step: Step;
  readonly scenario: CollectiveScenario;
}

export default function CollectiveStep({ step, scenario }: Props): ReactNode {
  useScenario(scenario);
  const runs = useRuns();
  return (
    <StepLayout step={step} runs={runs}>
      <Duel runs={runs} dress={(side) => ({ title: step.titles[side] })} />
    </StepLayout>
  );
}
