import { useEffect, useEffectEvent, useId, useState, type ComponentProps, type ReactNode } from "react";
import { messageOf } from "../../scenario/failure.ts";

/** How long a field waits for more keystrokes, in milliseconds, so that 1024 is not first run as 1, 10 and 102. */
const PAUSE = 450;

interface Props extends Omit<ComponentProps<"input">, "value" | "onChange"> {
  readonly label: string;
  readonly value: string;
  /** Takes what was typed, or throws a Refusal, which is shown beneath the field. */
  readonly onEnter: (text: string) => void;
}

/** A line of text that takes effect after a pause, on Enter or on leaving it. */
export function Field({ label, value, onEnter, ...input }: Props): ReactNode {
  const [typed, setTyped] = useState<{ text: string; entered?: boolean; problem?: string }>();
  const problemId = useId();

  function enter(): void {
    if (!typed || typed.entered) return;
    try {
      onEnter(typed.text);
      setTyped({ ...typed, entered: true });
    } catch (error) {
      setTyped({ ...typed, entered: true, problem: messageOf(error) });
    }
  }

  const enterLater = useEffectEvent(enter);
  useEffect(() => {
    const timer = typed?.text.trim() ? setTimeout(enterLater, PAUSE) : undefined;
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <span className="field">
      <input
        aria-label={label}
        aria-invalid={Boolean(typed?.problem)}
        aria-errormessage={typed?.problem && problemId}
        autoComplete="off"
        spellCheck={false}
        value={typed?.text ?? value}
        onChange={(event) => setTyped({ text: event.target.value })}
        onKeyDown={(event) => event.key === "Enter" && enter()}
        onBlur={() => {
          enter();
          setTyped(undefined);
        }}
        {...input}
      />
      {typed?.problem && (
        <span id={problemId} className="field-problem" role="alert">
          {typed.problem}
        </span>
      )}
    </span>
  );
}
