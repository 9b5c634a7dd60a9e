import type { ReactNode } from "react";
import { Field } from "../controls/Field.tsx";

interface Props {
  readonly name: string;
  readonly hint: string;
  readonly value: string;
  readonly onEnter: (text: string) => void;
}

/** A named value that is typed, in a toolbar. */
export function Entry({ name, hint, value, onEnter }: Props): ReactNode {
  return (
    <span className="stepper" title={hint}>
      <span className="stepper-name">{name}</span>
      <Field label={name} value={value} onEnter={onEnter} style={{ width: `${Math.max(2, value.length) + 1.5}ch` }} />
    </span>
  );
}
