import type { ReactNode } from "react";
import "./table.css";

interface Props {
  /** Of the longest bar in its column. */
  readonly share: number;
  readonly colour?: string;
  readonly children: ReactNode;
}

/** A number in a table, with its size drawn beside it. */
export function Bar({ share, colour, children }: Props): ReactNode {
  return (
    <span className="bar">
      <span className="number">{children}</span>
      <span>{share > 0 && <i style={{ width: `${100 * share}%`, background: colour }} />}</span>
    </span>
  );
}
