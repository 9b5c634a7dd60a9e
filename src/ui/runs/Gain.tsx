import { useState, type ReactNode } from "react";
import { describeGain } from "../../scenario/figures.ts";
import "./runs.css";

/** A time is given only if it belongs to the present input. Until both are, the last gain stays up, faded. */
export function Gain({ before, after }: { readonly before?: number; readonly after?: number }): ReactNode {
  const current = before === undefined || after === undefined ? undefined : describeGain(before, after);
  const [last, setLast] = useState(current);
  if (current && current !== last) setLast(current);
  return (
    <output className="gain" aria-label="Gain" aria-busy={!current} title="The time before, against the time after">
      {last}
    </output>
  );
}
