import type { ReactNode } from "react";
import "./runs.css";

interface Props {
  readonly label: string;
  readonly figures: Readonly<Record<string, string>>;
  /** False while the figures are those of an earlier input. */
  readonly current: boolean;
}

export function Figures({ label, figures, current }: Props): ReactNode {
  return (
    <div className="figures" role="group" aria-label={label} aria-busy={!current}>
      {Object.entries(figures).map(([name, value]) => (
        <span key={name}>
          <span className="hint">{name}</span>
          <strong data-figure={name}>{value}</strong>
        </span>
      ))}
    </div>
  );
}
