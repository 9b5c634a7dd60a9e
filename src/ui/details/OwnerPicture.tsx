import { scaleLinear } from "d3";
import {
  useCallback,
  useEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from "react";
import { extentOf } from "../../ir/array.ts";
import { firstOwner } from "../../ir/layout.ts";
import { product } from "../../machine/topology.ts";
import type { PlacedArray, Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";
import { cellAfterKey, type Cell } from "../chart/grid-cursor.ts";
import { drawingOfCanvas } from "../download/drawing.ts";
import { ExportMenu } from "../download/ExportMenu.tsx";
import { blankContext, usePainter } from "../playback/canvas.ts";
import { sampleMessages } from "../../simulator/queries/message-sample.ts";
import { clockOf, usePlayback, type Playback } from "../playback/playback-store.ts";
import { focusOn, useFocus } from "../program/focus.ts";
import { useTheme } from "../theme/theme-store.ts";
import { lengthOf, maskOf, spanOf } from "./element-mask.ts";
import { ownerMapOf, type Stripe } from "./owner-map.ts";
import { HALO, IN_FLIGHT, paintMask, paintOwners, type ArrayFrame } from "./paint-array.ts";

/** In pixels. */
const SIDE = 208;
const THINNEST = 30;
/** Elements may be thinner than a pixel, so a pointer this near a tile's edge means the element at the edge. */
const SNAP = 2;

const MOST_IN_FLIGHT = 300;
/** In seconds of watching: in play, a section stays outlined for this long after it is received. */
const AFTERGLOW = 0.25;

interface Props {
  readonly run: Run;
  readonly side: SideName;
  /** The array's place among the run's. */
  readonly index: number;
  /** Those whose elements are outlined as halos. */
  readonly messages: Uint32Array;
}

function frameOf(array: PlacedArray): ArrayFrame {
  const map = ownerMapOf(array);
  const sides = [spanOf(map.rows), spanOf(map.columns)];
  const longest = Math.max(...sides.map(lengthOf), 1);
  const [height, width] = sides.map((side) => Math.max(THINNEST, Math.round((SIDE * lengthOf(side)) / longest)));
  const [y, x] = sides.map(({ first, last }, at) => scaleLinear([first, last + 1], [0, at === 0 ? height : width]));
  return { map, width, height, x, y };
}

function subscriptAt(pixel: number, stripes: readonly Stripe[], scale: ArrayFrame["x"]): number {
  const { first, last } = stripes.findLast((stripe) => stripe.first <= scale.invert(pixel)) ?? stripes[0];
  const under = Math.min(Math.max(Math.floor(scale.invert(pixel)), first), last);
  if (scale(1) - scale(0) > SNAP) return under;
  return pixel - scale(first) <= SNAP ? first : scale(last + 1) - pixel <= SNAP ? last : under;
}

/** An array coloured by owner, with its halos and what is in flight at the playhead. */
export function OwnerPicture({ run, side, index, messages }: Props): ReactNode {
  const back = useRef<HTMLCanvasElement>(null);
  const front = useRef<HTMLCanvasElement>(null);
  const { font } = useTheme((theme) => theme.palette);
  const { trace } = run;
  const array = run.arrays[index];
  const [pointed, setPointed] = useState<number[]>();
  const frame = useMemo(() => frameOf(array), [array]);
  const { map, x, y, width, height } = frame;
  const [down, across] = map.dimensions;
  const [rows, columns] = [spanOf(map.rows), spanOf(map.columns)];
  const focus = useFocus(side)?.focus;
  const chosen = focus?.kind === "element" && focus.array === index ? focus.subscripts : undefined;
  const cursor: Cell | undefined = chosen && [down === undefined ? 0 : chosen[down], chosen[across]];

  const paintStill = useCallback(
    (context: CanvasRenderingContext2D) => {
      paintOwners(context, frame, trace.ranks, font);
      paintMask(context, frame, maskOf(run, array, frame.map, messages, SIDE), HALO, 1);
    },
    [frame, run, trace, array, messages, font],
  );
  const paintMoving = useCallback(
    (context: CanvasRenderingContext2D, playback: Playback) => {
      const { now, rate } = clockOf(trace.time, playback);
      const from = playback.playing ? now - AFTERGLOW * rate : now;
      const request = { from, to: now, among: messages, cost: () => 1, budget: MOST_IN_FLIGHT };
      const flying = sampleMessages(trace.messages, { ...request, end: "received" }).messages;
      if (flying.length > 0) paintMask(context, frame, maskOf(run, array, frame.map, flying, SIDE), IN_FLIGHT, 1.75);
    },
    [frame, run, trace, array, messages],
  );
  useEffect(() => paintStill(blankContext(back.current!, frame)), [frame, paintStill]);
  usePainter(
    useCallback((playback) => paintMoving(blankContext(front.current!, frame), playback), [frame, paintMoving]),
  );

  function paintAll(context: CanvasRenderingContext2D): void {
    paintStill(context);
    paintMoving(context, usePlayback.getState());
  }

  const elementAt = ([row, column]: Cell): number[] =>
    map.corner({ first: row, last: row }, { first: column, last: column });
  const under = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): number[] =>
    elementAt([subscriptAt(offsetY, map.rows, y), subscriptAt(offsetX, map.columns, x)]);
  const pick = (subscripts: number[]): void => focusOn({ kind: "element", side, array: index, subscripts });

  function press(event: KeyboardEvent): void {
    const cell = cellAfterKey(event, cursor && [cursor[0] - rows.first, cursor[1] - columns.first], [
      lengthOf(rows),
      lengthOf(columns),
    ]);
    if (cell) pick(elementAt([rows.first + cell[0], columns.first + cell[1]]));
  }

  const elements = product(array.dimensions.map(extentOf));
  const drawn = array.dimensions.map(({ lower }, at) =>
    at === down ? `${rows.first}:${rows.last}` : at === across ? `${columns.first}:${columns.last}` : lower,
  );
  return (
    <>
      <div className="array-caption">
        <span className="hint">
          {pointed
            ? `${pointed.join(", ")} on rank ${firstOwner(pointed, array.layout)}`
            : `${lengthOf(rows) * lengthOf(columns) >= elements ? "" : "the part "}${drawn.join(", ")}`}
        </span>
        <ExportMenu name={`layout of ${array.name}`} draw={() => drawingOfCanvas({ width, height }, paintAll)} />
      </div>
      <div className="array-picture" style={{ width, height }}>
        <canvas ref={back} aria-hidden />
        <canvas
          ref={front}
          role="img"
          tabIndex={0}
          aria-label={`The owners of ${array.name}, laid out ${array.layout.text}. The arrow keys select an element.`}
          onPointerMove={(event) => setPointed(under(event))}
          onPointerLeave={() => setPointed(undefined)}
          onClick={(event) => pick(under(event))}
          onKeyDown={press}
        />
        {cursor && <i style={{ left: x(cursor[1] + 0.5), top: y(cursor[0] + 0.5) }} />}
      </div>
    </>
  );
}
