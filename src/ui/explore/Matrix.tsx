import { max, pointer, range } from "d3";
import { useMemo, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from "react";
import { formatBytes, formatCount } from "../../scenario/quantities.ts";
import type { Messages } from "../../simulator/trace.ts";
import type { TrafficMatrix } from "../../simulator/queries/traffic.ts";
import { cellAfterKey } from "../chart/grid-cursor.ts";
import { drawingOfElement } from "../download/drawing.ts";
import { ExportMenu } from "../download/ExportMenu.tsx";
import { useSize } from "../playback/canvas.ts";
import { focusOn, useFocus, useSelectedMessages, type Focus } from "../program/focus.ts";
import { heatOf } from "../theme/palette.ts";
import { useTheme } from "../theme/theme-store.ts";
import type { SideProps } from "./panel-props.ts";

/** In pixels: the room for the labels and for the key. */
const MARGIN = { left: 52, top: 34, right: 96, bottom: 4 };
const LABEL_PITCH = 18;
const KEY_STEPS = 5;

interface Props extends SideProps {
  readonly matrix: TrafficMatrix;
  readonly pairAt: (cell: number) => Focus;
  readonly describePair: (cell: number) => string;
}

function cellsOf(chosen: Uint32Array, { source, target }: Messages, { width, side }: TrafficMatrix): number[] {
  const isMarked = new Uint8Array(side * side);
  for (const message of chosen)
    isMarked[Math.floor(source[message] / width) * side + Math.floor(target[message] / width)] = 1;
  return range(isMarked.length).filter((cell) => isMarked[cell]);
}

/** Bytes by sender and receiver. The cells of the selected messages are outlined. */
export function Matrix({ matrix, run, side, pairAt, describePair }: Props): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const heat = heatOf(useTheme((theme) => theme.palette));
  const focused = useFocus(side);
  const selected = useSelectedMessages(run, side);
  const marked = useMemo(
    () => (selected ? cellsOf(selected, run.trace.messages, matrix) : []),
    [selected, run, matrix],
  );
  const [pointed, setPointed] = useState<number>();
  const { side: count, width, bytes, messages } = matrix;
  const length = size
    ? Math.max(1, Math.min(size.width - MARGIN.left - MARGIN.right, size.height - MARGIN.top - MARGIN.bottom))
    : 0;
  const pitch = length / count;
  const most = max(bytes) || 1;
  const labelled = range(
    0,
    count,
    2 ** Math.max(0, Math.ceil(Math.log2((LABEL_PITCH + (count * width > 100 ? 12 : 0)) / (pitch || 1)))),
  );
  const pair = focused?.focus.kind === "pair" ? focused.focus : undefined;
  const cursor = pair && ([Math.floor(pair.source / width), Math.floor(pair.target / width)] as const);
  const outlined = cursor ? [cursor[0] * count + cursor[1]] : marked;
  const square = (cell: number): Record<string, number> => ({
    x: (cell % count) * pitch,
    y: Math.floor(cell / count) * pitch,
    width: pitch - (pitch > 8 ? 1 : 0),
    height: pitch - (pitch > 8 ? 1 : 0),
  });

  function cellAt(event: MouseEvent): number {
    const [column, row] = pointer(event.nativeEvent, event.currentTarget).map((at) =>
      Math.max(0, Math.min(count - 1, Math.floor(at / pitch))),
    );
    return row * count + column;
  }

  function press(event: KeyboardEvent): void {
    const cell = cellAfterKey(event, cursor, [count, count]);
    if (cell) focusOn(pairAt(cell[0] * count + cell[1]));
  }

  return (
    <div className="chart">
      <div ref={box}>
        {size && (
          <svg
            {...size}
            role="application"
            aria-label="Traffic matrix. The arrow keys select a pair of ranks."
            tabIndex={0}
            onKeyDown={press}
          >
            <g transform={`translate(${MARGIN.left} ${MARGIN.top})`} aria-hidden>
              <text className="chart-title" x={length / 2} y={-20} textAnchor="middle">
                receiver
              </text>
              <text className="chart-title" transform={`translate(-34 ${length / 2}) rotate(-90)`} textAnchor="middle">
                sender
              </text>
              {labelled.map((at) => (
                <g key={at}>
                  <text x={(at + 0.5) * pitch} y={-5} textAnchor="middle">
                    {at * width}
                  </text>
                  <text x={-5} y={(at + 0.5) * pitch} dy="0.35em" textAnchor="end">
                    {at * width}
                  </text>
                </g>
              ))}
              <rect width={length} height={length} fill="var(--idle)" />
              {range(count * count).map(
                (cell) => messages[cell] > 0 && <rect key={cell} {...square(cell)} fill={heat(bytes[cell] / most)} />,
              )}
              {outlined.map((cell) => (
                <rect
                  key={cell}
                  {...square(cell)}
                  fill="none"
                  stroke="var(--send)"
                  strokeWidth={Math.min(2.5, pitch / 4)}
                />
              ))}
              {range(KEY_STEPS).map((step) => (
                <g key={step} transform={`translate(${length + 16} ${step * 18})`}>
                  <rect width={12} height={12} fill={heat(1 - step / KEY_STEPS)} />
                  <text x={18} y={10}>
                    {formatBytes(Math.round(most * (1 - step / KEY_STEPS)))}
                  </text>
                </g>
              ))}
              <rect
                className="chart-field"
                width={length}
                height={length}
                onPointerMove={(event) => setPointed(cellAt(event))}
                onPointerLeave={() => setPointed(undefined)}
                onClick={(event) => focusOn(pairAt(cellAt(event)))}
              />
            </g>
          </svg>
        )}
      </div>
      <footer className="hint">
        <span>
          {pointed === undefined || pointed >= bytes.length
            ? `Click a square to light up its messages.${width > 1 ? ` Each is ${width} × ${width} ranks.` : ""}`
            : `${describePair(pointed)}: ${formatCount(messages[pointed])} messages, ${formatBytes(bytes[pointed])}`}
        </span>
        {size && <ExportMenu name="traffic matrix" draw={() => drawingOfElement(box.current!.querySelector("svg")!)} />}
      </footer>
    </div>
  );
}
