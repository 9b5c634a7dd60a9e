import { pointer } from "d3";
import { ChartSpline, Table2 } from "lucide-react";
import { useMemo, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from "react";
import { IconButton } from "../controls/IconButton.tsx";
import { drawingOfElement } from "../download/drawing.ts";
import { ExportMenu } from "../download/ExportMenu.tsx";
import type { Size } from "../network/layouts/layout.ts";
import { useSize } from "../playback/canvas.ts";
import { showTip } from "../playback/tooltip.ts";
import { Axes, Bands } from "./Axes.tsx";
import { Curves } from "./Curves.tsx";
import { fits, frameOf, pointedAt, type Pointed } from "./frame.ts";
import { Labels } from "./Labels.tsx";
import { hasEstimates, heightAt, type Plot, type Series } from "./plot.ts";
import { PlotTable } from "./PlotTable.tsx";
import { tipOf } from "./tips.ts";
import "./chart.css";

interface Props {
  readonly plot: Plot;
  /** Says what a click does. */
  readonly hint: string;
  /** A background curve, or any name, was chosen. */
  readonly onPickSeries?: (series: Series, event: MouseEvent | KeyboardEvent) => void;
  /** With the curve that was pointed at there, if any. */
  readonly onPickX?: (x: number, series?: Series) => void;
}

/** Curves over one axis, or the table behind them. Fills its parent. */
export function Chart({ hint, ...props }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const [tabular, setTabular] = useState(false);
  const [allModels, setAllModels] = useState(false);
  const { plot } = props;
  const drawable = plot.series.some((series) => plot.xs.some((_, index) => fits(heightAt(series, index), plot.y)));
  const note = plot.series.some(hasEstimates) ? "Dashes alone are estimates, not simulated." : hint;
  return (
    <div className="chart">
      <div ref={box}>
        {tabular && <PlotTable plot={plot} onPick={props.onPickX} />}
        {!tabular && !drawable && <p className="empty">Nothing to draw: no value is above zero.</p>}
        {!tabular && drawable && size && <Drawing {...props} size={size} allModels={allModels} />}
      </div>
      <footer className="hint">
        <span title={hint}>{!tabular && note}</span>
        {!tabular && plot.series.some(({ model }) => model) && (
          <label className="check" title="A dashed line is a curve’s formula">
            <input type="checkbox" checked={allModels} onChange={() => setAllModels(!allModels)} />
            all models
            <i className="chart-dashes" />
          </label>
        )}
        {!tabular && drawable && size && (
          <ExportMenu name={plot.title} draw={() => drawingOfElement(box.current!.querySelector("svg")!)} />
        )}
        <IconButton
          icon={tabular ? ChartSpline : Table2}
          label={tabular ? "Show the chart" : "Show the numbers"}
          onClick={() => setTabular(!tabular)}
        />
      </footer>
    </div>
  );
}

interface DrawingProps extends Omit<Props, "hint"> {
  readonly size: Size;
  readonly allModels: boolean;
}

function Drawing({ plot, size, allModels, onPickSeries, onPickX }: DrawingProps): ReactNode {
  const tooltip = useRef<HTMLDivElement>(null);
  const [{ name, index }, setPointed] = useState<{ name?: string; index?: number }>({});
  const frame = useMemo(() => frameOf(plot, size), [plot, size]);
  const { x, y, left, right, top, bottom } = frame;
  const targetOf = (event: MouseEvent): Pointed => pointedAt(plot, frame, pointer(event.nativeEvent, event.target));

  function point(event?: MouseEvent): void {
    const target = event && targetOf(event);
    setPointed({ name: target?.series?.name, index: target?.index });
    showTip(tooltip.current!, target && tipOf(plot, target), event?.nativeEvent);
  }

  function click(event: MouseEvent): void {
    const { series, index } = targetOf(event);
    if (series && !series.colour && onPickSeries) onPickSeries(series, event);
    else onPickX?.(plot.xs[index], series);
    point();
  }

  const rule = (at: number | undefined, className: string): ReactNode =>
    fits(at ?? null, plot.x) &&
    x(at!) >= left &&
    x(at!) <= right && <line className={className} x1={x(at!)} x2={x(at!)} y1={top} y2={bottom} />;
  return (
    <>
      <svg {...size} role="group" aria-label={plot.title}>
        <Axes plot={plot} frame={frame} />
        <Bands plot={plot} frame={frame} />
        {rule(plot.cursor, "chart-cursor")}
        {rule(index === undefined ? undefined : plot.xs[index], "chart-guide")}
        <Curves plot={plot} frame={frame} pointed={name} allModels={allModels} />
        {plot.marks?.map(
          (mark, order) =>
            fits(mark.x, plot.x) &&
            fits(mark.y, plot.y) && (
              <circle key={order} className="chart-mark" cx={x(mark.x)} cy={y(mark.y)} r={5.5} fill={mark.colour} />
            ),
        )}
        <rect
          className="chart-field"
          x={left - 4}
          y={top}
          width={Math.max(right - left + 8, 0)}
          height={Math.max(bottom - top, 0)}
          onPointerMove={point}
          onPointerLeave={() => point()}
          onClick={click}
        />
        <Labels {...{ plot, frame }} pointed={name} onPoint={(name) => setPointed({ name })} onPick={onPickSeries} />
      </svg>
      <div ref={tooltip} role="tooltip" className="stage-tooltip" hidden />
    </>
  );
}
