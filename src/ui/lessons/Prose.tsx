import { useId, useRef, type ReactNode } from "react";
import {
  FIGURE_NAMES,
  FIGURES,
  unknownFigures,
  withFigures,
  type Measurements,
} from "../../scenario/lesson-figures.ts";
import { SIDES } from "../../scenario/sides.ts";

interface Props {
  readonly label: string;
  readonly text: string;
  readonly runs?: Measurements;
  readonly onChange: (text: string) => void;
}

/** Text that may quote the figures of the runs, with how it will read. */
export function Prose({ label, text, runs, onChange }: Props): ReactNode {
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const unknown = unknownFigures(text);
  const reading = withFigures(text, runs);

  function insert(placeholder: string): void {
    const field = area.current!;
    field.setRangeText(placeholder, field.selectionStart, field.selectionEnd, "end");
    onChange(field.value);
    field.focus();
  }

  return (
    <div className="prose">
      <label htmlFor={id}>{label}</label>
      <select
        aria-label={`Insert a figure in the ${label.toLowerCase()}`}
        value=""
        onChange={({ target }) => insert(target.value)}
      >
        <option value="">Insert a figure…</option>
        {FIGURE_NAMES.map((name) => (
          <optgroup key={name} label={FIGURES[name].meaning}>
            {[...SIDES, "ratio"].map((side) => (
              <option key={side} value={`{${side}.${name}}`}>
                {side}.{name}: {withFigures(`{${side}.${name}}`, runs)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <textarea
        ref={area}
        id={id}
        className="text-area"
        rows={3}
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
      {unknown.length > 0 && <p className="lesson-problem">There is no figure {unknown.join(" or ")}.</p>}
      {reading !== text && <p className="hint">{reading}</p>}
    </div>
  );
}
