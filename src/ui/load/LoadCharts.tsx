import { area, curveStepAfter, format, line, scaleLinear } from "d3";
import { useCallback, useMemo, useRef, type ReactNode } from "react";
import type { Topology } from "../../machine/topology.ts";
import type { Load } from "../../simulator/trace.ts";
import { drawingOfElement } from "../download/drawing.ts";
import { ExportMenu } from "../download/ExportMenu.tsx";
import { usePainter, useSize } from "../playback/canvas.ts";
import { clockOf, usePlayback, type Playback } from "../playback/playback-store.ts";
import { useTheme } from "../theme/theme-store.ts";
import { timeTicks } from "../../simulator/queries/time-ticks.ts";
import { dimensionsOf, frameAt } from "./dimensions.ts";
import { coloursOf } from "./paint-block.ts";

interface Props {
  readonly title: string;
  readonly topology: Topology;
  readonly load: Load;
  readonly time: number;
}

/** In pixels. */
const MARGIN = { left: 60, right: 80, top: 24, bottom: 22 };
const GAP = 8;
const TWO_LINES = 28;

const percent = format(".0%");

/** For each dimension, the use of its links and the fill of its buffers over the run, with both at the playhead. */
export function LoadCharts({ title, topology, load, time }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const size = useSize(frame);
  const palette = useTheme((theme) => theme.palette);
  const span = usePlayback((playback) => clockOf(time, playback).span);
  const [from, to] = usePlayback((playback) => playback.window).map((share) => share * span);
  const dimensions = useMemo(() => dimensionsOf(topology, load), [topology, load]);
  const { width, height } = size ?? { width: 0, height: 0 };
  const x = useMemo(() => scaleLinear([from, to], [MARGIN.left, width - MARGIN.right]).clamp(true), [from, to, width]);
  const pitch = (height - MARGIN.top - MARGIN.bottom) / dimensions.length;
  const tall = pitch - Math.min(GAP, pitch / 4);
  const [ink, fillInk] = (["use", "fill"] as const).map((measure) => coloursOf(measure, palette)[1]);

  usePainter(
    useCallback(
      (playback: Playback) => {
        const { now } = clockOf(time, playback);
        const at = frameAt(load, time, now);
        if (!size) return;
        frame.current!.querySelector(".load-playhead")?.setAttribute("transform", `translate(${x(now)})`);
        for (const [measure, word] of [
          ["use", "busy"],
          ["fill", "full"],
        ] as const) {
          frame.current!.querySelectorAll(`[data-reading=${measure}]`).forEach((element, index) => {
            const text = `${percent(at === undefined ? 0 : dimensions[index][measure][at])} ${word}`;
            if (element.textContent !== text) element.textContent = text;
          });
        }
      },
      [dimensions, load, time, size, x],
    ),
  );

  const ends = (shares: Float32Array): number[] => [...shares, 0];
  const across = (_: number, index: number): number => x(Math.min(index * load.interval, time));
  const up = (share: number): number => tall * (1 - share);
  const ticks = span > 0 ? timeTicks([from, to], x(to) - x(from)) : [];
  const twoLines = tall >= TWO_LINES;
  return (
    <div ref={frame} className="load-charts">
      {size && (
        <svg {...size} role="img" aria-label={`${title}: link use and buffer fill in each dimension over time`}>
          <g transform={`translate(${MARGIN.left} 12)`}>
            <line x2={16} stroke={ink} strokeWidth={2} />
            <text x={21} dy="0.35em">
              link use
            </text>
            <rect x={82} y={-5} width={16} height={10} fill={fillInk} className="load-area" />
            <text x={103} dy="0.35em">
              buffer fill, 0 to 100%
            </text>
          </g>
          {dimensions.map(({ name, detail, use, fill }, index) => (
            <g key={name} transform={`translate(0 ${MARGIN.top + index * pitch})`} data-dimension={name}>
              <rect x={MARGIN.left} width={Math.max(0, x(to) - MARGIN.left)} height={tall} className="load-field" />
              <path
                d={area(across, () => tall, up).curve(curveStepAfter)(ends(fill))!}
                fill={fillInk}
                className="load-area"
              />
              <path
                d={line(across, up).curve(curveStepAfter)(ends(use))!}
                fill="none"
                stroke={ink}
                strokeWidth={1.75}
              />
              <g transform={`translate(0 ${tall / 2})`}>
                <text x={MARGIN.left - 8} dy={twoLines ? -2 : 4} textAnchor="end" className="load-name">
                  {name}
                </text>
                {twoLines && (
                  <text x={MARGIN.left - 8} dy={12} textAnchor="end">
                    {detail}
                  </text>
                )}
                <text x={width - 8} dy={twoLines ? -2 : 4} textAnchor="end" className="load-name" data-reading="use" />
                {twoLines && (
                  <text x={width - 8} dy={12} textAnchor="end" style={{ fill: fillInk }} data-reading="fill" />
                )}
              </g>
            </g>
          ))}
          {ticks.map((tick) => (
            <text key={tick.time} x={x(tick.time)} y={height - 12} textAnchor="middle">
              {tick.label}
            </text>
          ))}
          <line className="load-playhead" y1={MARGIN.top - 3} y2={height - MARGIN.bottom - 3} />
        </svg>
      )}
      {size && (
        <ExportMenu
          name={`${title}: load over time`}
          draw={() => drawingOfElement(frame.current!.querySelector("svg")!)}
          floating
        />
      )}
    </div>
  );
}
