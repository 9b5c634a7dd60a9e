import type { ReactNode } from "react";
import type { CollectiveScenario, StudyScenario } from "../../scenario/collective-scenario.ts";
import { OperationView } from "./operation/OperationView.tsx";
import { DesignsView } from "./studies/DesignsView.tsx";
import { LocalView } from "./studies/LocalView.tsx";
import "./collectives.css";

export default function CollectivesMode({
  scenario,
}: {
  readonly scenario: CollectiveScenario | StudyScenario;
}): ReactNode {
  if (scenario.kind === "collective") return <OperationView scenario={scenario} />;
  const { study } = scenario.shared;
  return study === "local" ? <LocalView scenario={scenario} /> : <DesignsView key={study} scenario={scenario} />;
}
