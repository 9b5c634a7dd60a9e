import { bisectRight } from "d3";
import { useLayoutEffect, useMemo, useRef, useState, type PointerEvent, type ReactNode } from "react";
import type { Holdings } from "../../../collectives/holdings.ts";
import type { CollectiveRun } from "../../../scenario/collective-run.ts";
import type { CollectiveConfiguration, OperationName } from "../../../scenario/collective-scenario.ts";
import { formatCount } from "../../../scenario/quantities.ts";
import type { SideName } from "../../../scenario/sides.ts";
import { drawingOfCanvas } from "../../download/drawing.ts";
import { ExportMenu } from "../../download/ExportMenu.tsx";
import type { Size } from "../../network/layouts/layout.ts";
import { blankContext, useSize, type Surface } from "../../playback/canvas.ts";
import { clockOf, usePlayback } from "../../playback/playback-store.ts";
import { showTip } from "../../playback/tooltip.ts";
import { useTheme } from "../../theme/theme-store.ts";
import { refusalOf } from "../../runs/status.ts";
import { RUNNERS, useQuery } from "../queries.ts";
import { SIDE_SERIES, SIDE_TITLES } from "../sides.ts";
import { cellTip, columnOf, isOutlined, isSumming, progressOf } from "./meanings.ts";
import { fillsOf, gridOf, paintHoldings, tallestOf } from "./paint-holdings.ts";
import "./holdings.css";

interface Props {
  readonly side: SideName;
  readonly configuration: CollectiveConfiguration;
  readonly result: CollectiveRun;
  /** When each round is over. */
  readonly steps: readonly number[];
}

/** What each rank holds after the rounds that are over at the playhead. */
export function HoldingsView({ side, configuration, result: run, steps }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const { trace, algorithm } = run;
  const round = usePlayback((playback) => bisectRight(steps, clockOf(trace.time, playback).now));
  const wanted = useMemo(
    () => ({ configuration: { ...configuration, algorithm }, round }),
    [configuration, algorithm, round],
  );
  // Rounds may pass faster than they can be worked out, so the next is asked for only when the last has come.
  const [asked, setAsked] = useState(wanted);
  const { job, shown } = useQuery(RUNNERS.lookUp, "collectiveHoldings", asked);
  if (asked !== wanted && job.kind !== "running") setAsked(wanted);

  const problem = refusalOf(job);
  const done = shown?.result.round ?? 0;
  const operation = shown?.input.configuration.operation ?? configuration.operation;
  return (
    <figure className="holdings" style={{ gridTemplateRows: `auto minmax(0, ${tallestOf(trace.ranks)}px) auto` }}>
      <figcaption>
        {!problem && (done === 0 ? "At the start" : `After round ${formatCount(done)} of ${formatCount(steps.length)}`)}
      </figcaption>
      <div ref={box}>
        {problem ? (
          <p className="hint">{problem}</p>
        ) : (
          shown && size && <Cells {...{ side, operation, size }} holdings={shown.result} />
        )}
      </div>
      {!problem && (
        <p className="hint">
          <span>
            rank × {columnOf(operation)}: {isSumming(operation) ? "terms summed" : "whose data"}
          </span>
          <span>
            {isOutlined(operation) && (
              <>
                <i data-legend="result" /> result{" "}
              </>
            )}
            <i data-legend="received" /> just in
          </span>
        </p>
      )}
    </figure>
  );
}

interface CellsProps {
  readonly side: SideName;
  readonly operation: OperationName;
  readonly holdings: Holdings;
  readonly size: Size;
}

function Cells({ side, operation, holdings, size }: CellsProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const tooltip = useRef<HTMLDivElement>(null);
  const pointer = useRef<MouseEvent>(undefined);
  const palette = useTheme((theme) => theme.palette);
  const picture = useMemo(() => {
    const summing = isSumming(operation);
    const fills = fillsOf(holdings, palette, palette.inks[SIDE_SERIES[side]], summing);
    const grid = gridOf(holdings, size);
    return {
      paint: (element: Surface) =>
        paintHoldings(blankContext(element, size), holdings, grid, {
          palette,
          fills,
          summing,
          outlined: isOutlined(operation),
        }),
      tipAt({ offsetX, offsetY }: MouseEvent) {
        const rank = Math.floor((offsetY - grid.top) / grid.cell.height);
        const block = Math.floor((offsetX - grid.left) / grid.cell.width);
        if (rank < 0 || rank >= holdings.ranks || block < 0 || block >= holdings.blocks) return undefined;
        const fill = fills[holdings.sum[rank * holdings.blocks + block]] ?? palette.surface;
        return cellTip(holdings, columnOf(operation), rank, block, fill);
      },
    };
  }, [side, operation, holdings, size, palette]);

  useLayoutEffect(() => {
    picture.paint(canvas.current!);
    showTip(tooltip.current!, pointer.current && picture.tipAt(pointer.current), pointer.current);
  }, [picture]);

  function point(event?: PointerEvent): void {
    pointer.current = event?.nativeEvent;
    showTip(tooltip.current!, event && picture.tipAt(event.nativeEvent), event?.nativeEvent);
  }

  const [right, all] = useMemo(() => progressOf(holdings), [holdings]);
  return (
    <>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`${SIDE_TITLES[side]}: blocks held, ${right} of the result’s ${all} complete`}
        onPointerMove={point}
        onPointerLeave={() => point()}
      />
      <ExportMenu
        name={`${SIDE_TITLES[side]}: blocks held`}
        draw={() => drawingOfCanvas(size, picture.paint)}
        floating
      />
      <div ref={tooltip} role="tooltip" className="stage-tooltip" hidden />
    </>
  );
}
