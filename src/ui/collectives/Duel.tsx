import { useState, type ReactNode } from "react";
import { SIDES, type SideName } from "../../scenario/sides.ts";
import type { Side } from "../playback/side.ts";
import { Stage } from "../playback/Stage.tsx";
import type { SideRun } from "../runs/create-runs.ts";
import type { RoundedRun } from "./rounds.ts";
import { useSide } from "./use-side.tsx";

interface Props {
  readonly runs: Record<SideName, SideRun<unknown, RoundedRun, unknown>>;
  /** What the view adds to a side. */
  readonly dress: (name: SideName, side: Side) => Partial<Side>;
}

/** Two runs on the stage. A click on a message makes its round stand out. */
export function Duel({ runs, dress }: Props): ReactNode {
  const [selection, setSelection] = useState<{ round?: number; side: SideName; key?: string }>();
  const roundOf = (name: SideName): number | undefined =>
    selection?.side === name && selection.key === runs[name].key ? selection.round : undefined;
  const before = useSide("before", runs.before, roundOf("before"));
  const after = useSide("after", runs.after, roundOf("after"));
  return (
    <div className="card-body duel">
      <Stage
        sides={[
          { ...before, ...dress("before", before) },
          { ...after, ...dress("after", after) },
        ]}
        onSelect={(round, index) => setSelection({ round, side: SIDES[index], key: runs[SIDES[index]].key })}
      />
    </div>
  );
}
