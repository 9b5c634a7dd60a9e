import type { ReactNode } from "react";
import type { Side } from "./side.ts";

interface StageProps {
  readonly sides: readonly [Side, Side];
  /** A message with this origin was clicked on this side, or (undefined) the background was. */
  readonly onSelect: (origin: number | undefined, side: number) => void;
}

/** Two runs side by side under one playhead. Fills its parent. */
export function Stage({ sides }: StageProps): ReactNode {
  return sides.map((side, index) => <h2 key={index}>{side.title}</h2>);
}
