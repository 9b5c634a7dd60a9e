import { bisectCenter } from "d3";
import { useMemo, useState, type ReactNode } from "react";
import { GUESSED } from "../../scenario/figures.ts";
import type { StripSurvey } from "../../scenario/measure.ts";
import { formatCount, formatSeconds } from "../../scenario/quantities.ts";
import { Chart } from "../chart/Chart.tsx";
import type { Plot } from "../chart/plot.ts";
import { refusalOf } from "../runs/status.ts";
import { change } from "../session/session-store.ts";
import { seriesColour } from "../theme/palette.ts";
import { resultOf, useBatch, useTrials } from "./batches.ts";
import type { PanelProps } from "./panel-props.ts";

export function Strips({ configuration }: Pick<PanelProps, "configuration">): ReactNode {
  const free = useMemo(() => [{ ...configuration, strip: null }], [configuration]);
  const [outcome] = useBatch("surveyStrips", free);
  // The last survey stays until there is another, so that the slider is not taken from under the pointer.
  const [survey, setSurvey] = useState<StripSurvey | null>();
  if (outcome?.kind === "done" && outcome.result !== survey) setSurvey(outcome.result);
  if (refusalOf(outcome)) return <p className="empty">{refusalOf(outcome)}</p>;
  if (survey === undefined) return <p className="empty">Asking the cost model…</p>;
  if (survey) return <StripChart {...{ configuration, survey }} />;
  return (
    <p className="empty">
      Nothing runs as a pipeline here, so there is no strip size. Try an example with a recurrence.
    </p>
  );
}

function StripChart({ configuration, survey }: Pick<PanelProps, "configuration"> & { survey: StripSurvey }): ReactNode {
  const { points, candidate } = survey;
  // A size pins the layout too, or a poor one would send the compiler to another layout.
  const trials = useMemo(() => points.map(({ strip }) => ({ change: { strip, candidate } })), [points, candidate]);
  const outcomes = useTrials(configuration, trials);
  const size = configuration.strip ?? survey.size;
  const plot = useMemo((): Plot => {
    const xs = points.map(({ strip }) => strip);
    const results = outcomes.map(resultOf);
    const values = results.map((result) => result?.time ?? null);
    const notes = results.map((result) =>
      result?.pipelined === false ? "The pass declines at this size." : undefined,
    );
    const colour = seriesColour(1);
    const current = values[xs.indexOf(size)];
    return {
      title: "Time against strip size",
      x: {
        title: "strip size",
        scale: "log",
        format: formatCount,
        ticks: xs.filter((x) => Number.isInteger(Math.log2(x))),
      },
      y: { title: "time", scale: "linear", format: formatSeconds },
      xs,
      series: [
        { name: "simulated", values, notes, colour },
        {
          name: "predicted",
          values: points.map(({ estimate }) => estimate?.time ?? null),
          colour: "var(--text)",
          dashed: true,
        },
      ],
      cursor: size,
      marks: current ? [{ x: size, y: current, colour }] : [],
    };
  }, [points, outcomes, size]);
  const pick = (strip: number): void => change({ strip, candidate });

  return (
    <div className="charted" aria-busy={outcomes.includes(undefined)}>
      <div className="row lead">
        <label className="slider">
          Strip size
          <input
            type="range"
            aria-label="Strip size"
            max={points.length - 1}
            value={bisectCenter(plot.xs, size)}
            aria-valuetext={String(size)}
            onChange={(event) => pick(plot.xs[event.target.valueAsNumber])}
          />
          <strong>{formatCount(size)}</strong>
        </label>
        <button
          type="button"
          className="button"
          disabled={configuration.strip === null}
          onClick={() => change({ strip: null, candidate: null })}
        >
          Automatic
        </button>
        {points.some(({ estimate }) => estimate?.guessed) && <p className="hint">{GUESSED}</p>}
      </div>
      <Chart
        plot={plot}
        hint={`The cost model chooses ${formatCount(survey.size)}. Click a size to run it.`}
        onPickX={pick}
      />
    </div>
  );
}
