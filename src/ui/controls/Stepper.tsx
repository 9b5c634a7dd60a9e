import { ChevronDown, ChevronUp } from "lucide-react";
import type { ReactNode } from "react";
import { messageOf } from "../../scenario/failure.ts";
import { notify } from "../session/notice-store.ts";
import { Field } from "./Field.tsx";

interface Props {
  readonly name: string;
  readonly hint: string;
  readonly value: number | undefined;
  /** Marks a value that differs from the source's. */
  readonly overridden?: boolean;
  /** Empty text asks for the default. */
  readonly onEnter: (text: string) => void;
}

/** A number that is typed, or doubled and halved: sizes and rank counts are explored on a logarithmic scale. */
export function Stepper({ name, hint, value, overridden, onEnter }: Props): ReactNode {
  const text = value?.toString() ?? "";
  const whole = Number.isInteger(value);
  const scale = (factor: number) => (): void => {
    try {
      if (value) onEnter(String(whole ? Math.ceil(value * factor) : value * factor));
    } catch (error) {
      notify("error", `${messageOf(error)}.`);
    }
  };
  return (
    <span className="stepper" title={hint} data-overridden={overridden}>
      <span className="stepper-name">{name}</span>
      <Field label={name} value={text} onEnter={onEnter} style={{ width: `${Math.max(3, text.length) + 1}ch` }} />
      <span className="stepper-buttons">
        <button type="button" aria-label={`Double ${name}`} title="Double" disabled={!value} onClick={scale(2)}>
          <ChevronUp />
        </button>
        <button
          type="button"
          aria-label={`Halve ${name}`}
          title="Halve"
          disabled={!value || value === 1}
          onClick={scale(0.5)}
        >
          <ChevronDown />
        </button>
      </span>
    </span>
  );
}
