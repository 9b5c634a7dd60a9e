import type { ReactNode } from "react";
import type { CollectiveScenario } from "../../scenario/collective-scenario.ts";
import type { Step } from "../../scenario/lesson.ts";
import { Duel } from "../collectives/Duel.tsx";
import { useRuns, useScenario } from "../collectives/operation/operation-runs.ts";
import { StepLayout } from "./StepLayout.tsx";
import "../collectives/collectives.css";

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
