import { Popover } from "radix-ui";
import type { ReactNode } from "react";

interface Props {
  readonly title: string;
  readonly summary: string;
  readonly current: boolean;
  readonly onClick: () => void;
}

/** An entry of a gallery. */
export function Choice({ title, summary, current, onClick }: Props): ReactNode {
  return (
    <Popover.Close className="choice" aria-current={current} onClick={onClick}>
      <strong>{title}</strong>
      <span className="hint">{summary}</span>
    </Popover.Close>
  );
}
