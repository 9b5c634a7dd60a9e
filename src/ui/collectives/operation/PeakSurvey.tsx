import { format } from "d3";
import type { ReactNode } from "react";
import type { PeakRequest, Peaks } from "../../../scenario/collective-peaks.ts";
import type { CollectiveConfiguration, CollectiveScenario } from "../../../scenario/collective-scenario.ts";
import { formatBytes } from "../../../scenario/quantities.ts";
import { configurationOf, SIDES } from "../../../scenario/sides.ts";
import { formatShape } from "../../../scenario/typed-values.ts";
import { Chart } from "../../chart/Chart.tsx";
import type { Axis, Plot } from "../../chart/plot.ts";
import { topologyOf } from "../../machine/setting-changes.ts";
import { show } from "../../session/session-store.ts";
import { Awaiting } from "../Awaiting.tsx";
import { withSideChange } from "../changes.ts";
import { RUNNERS, useQuery } from "../queries.ts";
import { sideColour } from "../sides.ts";
import { familyOf } from "./naming.ts";

interface Props {
  readonly scenario: CollectiveScenario;
  readonly against: PeakRequest["against"];
  readonly onChange: (change: Partial<CollectiveConfiguration>) => void;
}

export function hasPeak(configuration: CollectiveConfiguration): boolean {
  const { operation, network } = configuration;
  return (
    operation === "alltoall" && network === "packets" && ["torus", "mesh"].includes(topologyOf(configuration).kind)
  );
}

function plotOf({ against, kind, points, curves }: Peaks, scenario: CollectiveScenario): Plot {
  const [{ sides, bytes }] = points;
  const xs = points.map((point) => (against === "shape" ? point.sides[0] : point.bytes));
  const x: Axis =
    against === "shape"
      ? {
          title: `shape of the ${kind}, at ${formatBytes(bytes)} a pair`,
          scale: "log",
          format: (length) => formatShape(points[xs.indexOf(length)]?.sides ?? [length]),
          ticks: xs,
        }
      : { title: `size, on the ${formatShape(sides)} ${kind}`, scale: "log", format: formatBytes };
  const after = configurationOf(scenario, "after");
  const shapeOnShow = points.find((point) => after.topology === `${kind}:${point.sides.join("x")}`);
  return {
    title: `The strategies’ share of peak against ${against === "shape" ? "shape" : "size"}`,
    x,
    y: { title: "share of peak", scale: "linear", format: format(".0%") },
    xs,
    series: curves.map(({ name, shares, modelShares }) => {
      const side = SIDES.findLast((each) => familyOf(configurationOf(scenario, each).algorithm) === name);
      return { name, values: shares, model: modelShares, colour: side && sideColour(side) };
    }),
    cursor: against === "bytes" ? after.bytes : shapeOnShow?.sides[0],
  };
}

/** Every all-to-all strategy's share of peak. */
export function PeakSurvey({ scenario, against, onChange }: Props): ReactNode {
  const own = configurationOf(scenario, "after");
  // What the curves don't depend on is left out, so that a click on the chart doesn't start them again.
  const { kind, details } = topologyOf(own);
  const [shape = "2d"] = details;
  const axes = (shape.endsWith("d") ? parseInt(shape) : shape.split(/[x×]/).length) > 2 ? 3 : 2;
  const varied = against === "shape" && { topology: `${kind}:${axes}d`, procs: 64, grid: null, root: 0 };
  const configuration = { ...own, ...varied, bytes: 0, algorithm: "auto", peakAgainst: null };
  const { job, shown } = useQuery(RUNNERS.survey, "surveyPeaks", { configuration, against });
  const peaks = shown?.result;

  function pick(x: number): void {
    const { sides, bytes } = peaks!.points.find((point) => point.sides[0] === x) ?? peaks!.points[0];
    onChange(
      peaks!.against === "bytes" ? { bytes: x } : { topology: `${peaks!.kind}:${sides.join("x")}`, procs: null, bytes },
    );
  }

  return (
    <Awaiting job={job}>
      {peaks && (
        <Chart
          plot={plotOf(peaks, scenario)}
          hint="Click to pick. Shift-click for the left side."
          onPickX={pick}
          onPickSeries={({ name }, { shiftKey }) =>
            show(withSideChange(scenario, shiftKey ? "before" : "after", { algorithm: name }))
          }
        />
      )}
    </Awaiting>
  );
}
