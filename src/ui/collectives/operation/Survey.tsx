import type { ReactNode } from "react";
import type { CurveRequest } from "../../../scenario/collective-curves.ts";
import type { CollectiveConfiguration, CollectiveScenario } from "../../../scenario/collective-scenario.ts";
import { configurationOf, SIDES, type SideName } from "../../../scenario/sides.ts";
import { Chart } from "../../chart/Chart.tsx";
import { Segments } from "../../controls/Segments.tsx";
import { withRanks } from "../../machine/setting-changes.ts";
import { show } from "../../session/session-store.ts";
import { Awaiting } from "../Awaiting.tsx";
import { withSideChange } from "../changes.ts";
import { RUNNERS, useQuery } from "../queries.ts";
import { sideColour } from "../sides.ts";
import { plotOf, type Contender } from "./curves-plot.ts";
import { distinctionsOf, familyOf } from "./naming.ts";
import { hasPeak, PeakSurvey } from "./PeakSurvey.tsx";
import { useRuns } from "./operation-runs.ts";

interface Props {
  readonly scenario: CollectiveScenario;
  readonly ranks: number;
  readonly onChange: (change: Partial<CollectiveConfiguration>) => void;
}

/** Leaves out what the curves don't depend on, so that a click on the chart doesn't start them again. */
function requestOf(configuration: CollectiveConfiguration, against: CurveRequest["against"]): CurveRequest {
  const varied = against === "bytes" ? { bytes: 0 } : { procs: null, grid: null };
  return {
    configuration: { ...configuration, ...varied, algorithm: "auto", relative: false, peakAgainst: null },
    against,
  };
}

const HEIGHTS = ["time", "÷ bound", "of peak"] as const;

/** The chart beside the stage, and the choice of its axes. */
export function Survey(props: Props): ReactNode {
  const { scenario, onChange } = props;
  const after = configurationOf(scenario, "after");
  const peakAgainst = hasPeak(after) ? after.peakAgainst : null;
  const other = peakAgainst ? "by shape" : "by ranks";
  function changeHeight(height: string): void {
    onChange(
      height === "of peak"
        ? { peakAgainst: "shape" }
        : { relative: height !== "time", ...(peakAgainst && { peakAgainst: null }) },
    );
  }
  function changeAxis(axis: string): void {
    if (peakAgainst) onChange({ peakAgainst: axis === "by size" ? "bytes" : "shape" });
    else onChange({ against: axis === "by size" ? "bytes" : "procs" });
  }
  return (
    <>
      <div className="row chart-options">
        {after.operation !== "barrier" && (
          <Segments
            label="Horizontal axis"
            options={["by size", other]}
            value={(peakAgainst ?? after.against) === "bytes" ? "by size" : other}
            onChange={changeAxis}
          />
        )}
        <Segments
          label="Vertical axis"
          options={hasPeak(after) ? HEIGHTS : HEIGHTS.slice(0, 2)}
          value={HEIGHTS[peakAgainst ? 2 : Number(after.relative)]}
          onChange={changeHeight}
        />
      </div>
      {peakAgainst ? <PeakSurvey {...{ scenario, onChange }} against={peakAgainst} /> : <TimeSurvey {...props} />}
    </>
  );
}

/** Every algorithm in the right side's setting and, if the left's is another, the left's algorithm in that. */
function TimeSurvey({ scenario, ranks, onChange }: Props): ReactNode {
  const runs = useRuns();
  const [before, after] = SIDES.map((side) => configurationOf(scenario, side));
  const sized = after.operation !== "barrier";
  const against = sized ? after.against : "procs";
  const distinctions = distinctionsOf(before, after);
  const apart = distinctions.length > 0;
  const { job, shown } = useQuery(RUNNERS.survey, "compareAlgorithms", requestOf(after, against));
  const ownRequest = apart ? { ...requestOf(before, against), algorithms: [familyOf(before.algorithm)] } : undefined;
  const own = useQuery(RUNNERS.secondSurvey, "compareAlgorithms", ownRequest);
  const ownName = [familyOf(before.algorithm), ...distinctions].join(", ");
  const ownCurves =
    apart && own.job.kind === "done" && String(own.shown?.result.values) === String(shown?.result.values)
      ? own.shown!.result.curves.map((curve) => ({ ...curve, name: ownName, kind: "choice" as const }))
      : [];

  function contenderOf(side: SideName): Contender {
    const { timing, shown } = runs[side];
    const run = timing.kind === "done" && job.kind === "done" ? shown : undefined;
    return {
      name: side === "before" ? ownName : familyOf(after.algorithm),
      colour: sideColour(side),
      run: run && {
        x: against === "bytes" ? run.configuration.bytes : run.result.trace.ranks,
        time: run.result.trace.time,
        bound: run.result.lowerBound.value,
      },
    };
  }

  const curves = shown && { ...shown.result, curves: [...shown.result.curves, ...ownCurves] };
  const bySize = curves?.against === "bytes";
  return (
    <Awaiting job={job}>
      {curves?.curves.length === 0 && <p className="empty">No algorithm applies here.</p>}
      {curves && curves.curves.length > 0 && (
        <Chart
          plot={plotOf(curves, SIDES.map(contenderOf), after.relative, bySize ? after.bytes : ranks)}
          hint="Click to pick. Shift-click for the left side."
          onPickX={(x) => onChange(bySize ? { bytes: x } : withRanks(after, String(x)))}
          onPickSeries={({ name }, { shiftKey }) => {
            if (!(apart && name === ownName))
              show(withSideChange(scenario, shiftKey ? "before" : "after", { algorithm: name }));
          }}
        />
      )}
    </Awaiting>
  );
}
