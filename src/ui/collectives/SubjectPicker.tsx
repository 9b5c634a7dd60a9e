import type { ReactNode } from "react";
import { OPERATION_NAMES, type CollectiveScenario, type StudyScenario } from "../../scenario/collective-scenario.ts";
import { show } from "../session/session-store.ts";
import { withSubject, type Subject } from "./changes.ts";

const STUDIES = { matrix: "matrix product", fft: "FFT", local: "local operations" };

interface Props {
  readonly scenario: CollectiveScenario | StudyScenario;
  readonly summary?: string;
}

export function SubjectPicker({ scenario, summary }: Props): ReactNode {
  return (
    <select
      className="select subject"
      aria-label="Operation or study"
      title={summary}
      value={
        scenario.kind === "study" ? scenario.shared.study : (scenario.after.operation ?? scenario.shared.operation)
      }
      onChange={({ target }) => show(withSubject(scenario, target.value as Subject))}
    >
      <optgroup label="Operations">
        {OPERATION_NAMES.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </optgroup>
      <optgroup label="Johnsson’s studies">
        {Object.entries(STUDIES).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </optgroup>
    </select>
  );
}
