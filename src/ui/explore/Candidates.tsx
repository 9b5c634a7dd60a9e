import { useMemo, type ReactNode } from "react";
import { GUESSED } from "../../scenario/figures.ts";
import { formatSeconds } from "../../scenario/quantities.ts";
import { change } from "../session/session-store.ts";
import { useTrials } from "./batches.ts";
import type { PanelProps } from "./panel-props.ts";
import { Trials } from "./Trials.tsx";

export function Candidates({ configuration, run: { candidates, estimate } }: PanelProps): ReactNode {
  const trials = useMemo(() => candidates.map(({ name }) => ({ change: { candidate: name } })), [candidates]);
  const outcomes = useTrials(configuration, trials);
  if (candidates.length < 2) {
    return (
      <div className="row lead">
        <p className="muted">
          The compiler weighed no layouts here. It does on 2 to 1,024 ranks, where no directive or override says how the
          arrays are laid out.
        </p>
        {configuration.layouts.length > 0 && (
          <button type="button" className="button" onClick={() => change({ layouts: [] })}>
            Drop the overrides
          </button>
        )}
      </div>
    );
  }
  return (
    <>
      <div className="row lead">
        <p className="hint">
          Layouts as the cost model ranks them, with every optimization at hand. Click one to try it.{" "}
          {estimate?.guessed && GUESSED}
        </p>
        <button
          type="button"
          className="button"
          disabled={configuration.candidate === null}
          onClick={() => change({ candidate: null })}
        >
          Automatic
        </button>
      </div>
      <Trials
        label="Candidate layouts"
        columns={["layout", "estimate"]}
        trials={candidates.map(({ name, time, chosen }, at) => ({
          name,
          chosen,
          onPick: () => change(trials[at].change),
          cells: [time === null ? "far slower" : formatSeconds(time)],
          outcome: outcomes[at],
        }))}
      />
    </>
  );
}
