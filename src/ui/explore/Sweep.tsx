import { Download } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { formatCsv, MEASURES, sweepRow } from "../../scenario/sweep-table.ts";
import { Chart } from "../chart/Chart.tsx";
import { refusalOf } from "../runs/status.ts";
import { download } from "../download/download.ts";
import { change } from "../session/session-store.ts";
import { useChoice } from "../session/view-store.ts";
import { resultOf, useTrials } from "./batches.ts";
import type { EarlyProps } from "./panel-props.ts";
import { useSweep } from "./sweep-choices.ts";
import { describeSetting, FORMATS, sweepPlot, titleOf, type Measure } from "./sweep-plot.ts";
import { SweepForm } from "./SweepForm.tsx";
import { Trials } from "./Trials.tsx";

const MEASURE_NAMES = Object.keys(MEASURES) as Measure[];

export function Sweep({ configuration, run }: EarlyProps): ReactNode {
  const sweep = useSweep(configuration);
  const { variations, points, problem } = sweep;
  const [measure, setMeasure] = useChoice("measure", MEASURE_NAMES);
  const outcomes = useTrials(configuration, points);
  const now: Record<string, unknown> = { ...configuration, procs: configuration.procs ?? run?.trace.ranks };
  const current = points.findIndex((point) =>
    Object.entries(point.change).every(([field, value]) => JSON.stringify(value) === JSON.stringify(now[field])),
  );
  const drawn = useMemo(
    () => sweepPlot(variations, outcomes.map(resultOf), measure, current),
    [variations, outcomes, measure, current],
  );
  const done = outcomes.filter(Boolean).length;
  const nameOf = (at: number): string =>
    variations.map((each, index) => describeSetting(each, points[at].values[index])).join(", ");
  const refused = outcomes.flatMap((outcome, at) => (refusalOf(outcome) ? `${nameOf(at)}: ${refusalOf(outcome)}` : []));

  function save(): void {
    const rows = points.map((point, at) =>
      sweepRow(sweep, point, resultOf(outcomes[at]) ?? refusalOf(outcomes[at]) ?? "Not run yet"),
    );
    download("sweep.csv", new Blob([formatCsv(rows)], { type: "text/csv" }));
  }

  return (
    <div className="charted" aria-busy={done < points.length}>
      <div>
        <SweepForm configuration={configuration} />
        <div className="sweep-form">
          <span className="muted">Show</span>
          <select
            className="select"
            aria-label="Show"
            value={measure}
            onChange={(event) => setMeasure(event.target.value as Measure)}
          >
            {MEASURE_NAMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
          <span className="growth">
            <span className="hint">
              {done} of {points.length} runs
            </span>
            <button type="button" className="button push" disabled={done === 0} onClick={save}>
              <Download />
              CSV
            </button>
          </span>
        </div>
        {problem && (
          <p className="refusal lead" role="alert">
            {problem}.
          </p>
        )}
        {drawn && refused.length > 0 && (
          <p className="refusal lead" title={refused.join("\n")}>
            {refused[0]} {refused.length > 1 && `(and ${refused.length - 1} more)`}
          </p>
        )}
      </div>
      {drawn && done === 0 && <p className="empty">Running…</p>}
      {drawn && done > 0 && (
        <Chart
          plot={drawn.plot}
          hint="Click a point to open that run."
          onPickX={(x, curve) => change(points[drawn.pointAt(x, curve)].change)}
        />
      )}
      {!drawn && !problem && (
        <div>
          <Trials
            label="Sweep"
            columns={[variations.map(titleOf).join(", ")]}
            bars={{ title: measure, of: MEASURES[measure], format: FORMATS[measure] }}
            trials={points.map((point, at) => ({
              name: nameOf(at),
              chosen: at === current,
              onPick: () => change(point.change),
              cells: [],
              outcome: outcomes[at],
            }))}
          />
        </div>
      )}
    </div>
  );
}
