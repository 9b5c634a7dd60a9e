import { format, pointer } from "d3";
import { Rotate3d } from "lucide-react";
import { useCallback, useMemo, useRef, type PointerEvent, type ReactNode } from "react";
import type { Topology } from "../../machine/topology.ts";
import type { Load } from "../../simulator/trace.ts";
import { IconButton } from "../controls/IconButton.tsx";
import { Segments } from "../controls/Segments.tsx";
import { drawingOfCanvas } from "../download/drawing.ts";
import { ExportMenu } from "../download/ExportMenu.tsx";
import { blankContext, usePainter, useSize } from "../playback/canvas.ts";
import { clockOf, usePlayback, type Playback } from "../playback/playback-store.ts";
import type { Tip } from "../playback/tips.ts";
import { showTip } from "../playback/tooltip.ts";
import { useTheme } from "../theme/theme-store.ts";
import { blockOf, type Face } from "./block.ts";
import { axisName, frameAt } from "./dimensions.ts";
import { useLoadView } from "./load-store.ts";
import { cellNear, coloursOf, entriesOf, NO_LINK, paintBlock } from "./paint-block.ts";

interface Props {
  readonly title: string;
  readonly topology: Topology;
  /** Three of them. */
  readonly sides: readonly number[];
  readonly load: Load;
  readonly time: number;
}

const RADIANS_A_PIXEL = 0.01;
const FROM_ABOVE = { turn: 0, tilt: Math.PI / 2 };
const MEASURES = { fill: "buffer fill", use: "link use" } as const;
const percent = format(".0%");

/** One frame's share for each link. */
function sharesAt(cells: Uint8Array, at: number | undefined, { linkSource }: Topology): Uint8Array | undefined {
  return at === undefined ? undefined : cells.subarray(at * linkSource.length, (at + 1) * linkSource.length);
}

function turnBy(turn: number, tilt: number): void {
  useLoadView.setState(({ angles }) => ({
    angles: { turn: angles.turn + turn, tilt: Math.max(-Math.PI / 2, Math.min(Math.PI / 2, angles.tilt + tilt)) },
  }));
}

/** A torus or mesh at the playhead, to be turned by dragging and cut open. Both sides move together. */
export function Lattice({ title, topology, sides, load, time }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const tooltip = useRef<HTMLDivElement>(null);
  const pointed = useRef<MouseEvent>(undefined);
  const size = useSize(frame);
  const palette = useTheme((theme) => theme.palette);
  const { measure, angles, cut } = useLoadView();
  const solid = sides[2] > 1;
  const entries = useMemo(() => entriesOf(topology, sides), [topology, sides]);
  const block = useMemo(
    () => size && blockOf(sides, solid ? angles : FROM_ABOVE, solid ? cut : undefined, size),
    [sides, solid, angles, cut, size],
  );
  const scene = useMemo(
    () => block && { block, sides, entries, palette, measure },
    [block, sides, entries, palette, measure],
  );
  const painted = useRef<readonly unknown[]>([]);

  const repaint = usePainter(
    useCallback(
      (playback: Playback) => {
        if (!scene || !size) return;
        const at = frameAt(load, time, clockOf(time, playback).now);
        const sharesOf = (cells: Uint8Array): Uint8Array | undefined => sharesAt(cells, at, topology);
        const wanted = [scene, load, at];
        if (wanted.some((part, index) => part !== painted.current[index])) {
          paintBlock(blankContext(canvas.current!, size), scene, sharesOf(load[scene.measure]));
        }
        painted.current = wanted;
        const cell = pointed.current && cellNear(scene.block, pointer(pointed.current, canvas.current));
        const tip = cell && tipOf(cell, scene.entries, sharesOf(load.fill), sharesOf(load.use));
        showTip(
          tooltip.current!,
          tip && { ...tip, key: `${cell.node} ${at}`, colour: scene.palette.link },
          pointed.current,
        );
      },
      [scene, size, load, time, topology],
    ),
  );

  function move(event?: PointerEvent<HTMLCanvasElement>): void {
    const dragging = event?.currentTarget.hasPointerCapture(event.pointerId);
    if (event && dragging && solid) turnBy(event.movementX * RADIANS_A_PIXEL, event.movementY * RADIANS_A_PIXEL);
    pointed.current = dragging ? undefined : event?.nativeEvent;
    repaint();
  }

  function draw(): SVGSVGElement {
    const at = frameAt(load, time, clockOf(time, usePlayback.getState()).now);
    return drawingOfCanvas(size!, (context) => paintBlock(context, scene!, sharesAt(load[measure], at, topology)));
  }

  const [least, most] = coloursOf(measure, palette);
  return (
    <div className="lattice">
      <div className="row load-options">
        <Segments
          label={`${title}: what the lines show`}
          options={Object.values(MEASURES)}
          value={MEASURES[measure]}
          onChange={(name) => useLoadView.setState({ measure: name === MEASURES.fill ? "fill" : "use" })}
        />
        <span className="load-scale hint push">
          0<i style={{ background: `linear-gradient(to right, ${least}, ${most})` }} />
          100%
        </span>
      </div>
      <div ref={frame} className="stage-network" data-turns={solid}>
        <canvas
          ref={canvas}
          role="img"
          aria-label={`${title}: ${MEASURES[measure]}, link by link`}
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={move}
          onPointerLeave={() => move()}
        />
        {size && <ExportMenu name={`${title}: ${MEASURES[measure]}`} draw={draw} floating />}
        <div ref={tooltip} role="tooltip" className="stage-tooltip" hidden />
      </div>
      {solid && <Knife title={title} sides={sides} />}
    </div>
  );
}

function tipOf(
  { place, node }: Face["cells"][number],
  entries: Int32Array,
  fill?: Uint8Array,
  use?: Uint8Array,
): Pick<Tip, "title" | "rows"> {
  const rows = [0, 1, 2, 3, 4, 5].flatMap((entry): [string, string][] => {
    const link = entries[6 * node + entry];
    if (link === NO_LINK) return [];
    const [full, busy] = [fill, use].map((shares) => percent((shares?.[link] ?? 0) / 255));
    return [[`from ${entry & 1 ? "+" : "−"}${axisName(entry >> 1)}`, `${busy} busy, ${full} full`]];
  });
  return { title: `Node (${place.join(", ")})`, rows };
}

function Knife({ title, sides }: Pick<Props, "title" | "sides">): ReactNode {
  const cut = useLoadView((view) => view.cut);
  const names = sides.map((_, axis) => axisName(axis));
  const plane = cut && Math.min(cut.plane, sides[cut.axis] - 1);
  function cutAlong(name: string): void {
    const axis = names.indexOf(name);
    useLoadView.setState({ cut: axis < 0 ? undefined : { axis, plane: sides[axis] >> 1 } });
  }
  return (
    <div className="row load-options">
      <span className="hint">slice</span>
      <Segments
        label={`${title}: slice`}
        options={["none", ...names]}
        value={cut ? names[cut.axis] : "none"}
        onChange={cutAlong}
      />
      {cut && (
        <>
          <input
            type="range"
            aria-label={`${title}: plane`}
            max={sides[cut.axis] - 1}
            value={plane}
            onChange={({ target }) => useLoadView.setState({ cut: { ...cut, plane: target.valueAsNumber } })}
          />
          <span className="hint">{`${names[cut.axis]} = ${plane}`}</span>
        </>
      )}
      <span className="push">
        <IconButton
          icon={Rotate3d}
          label={`${title}: turn, or drag the picture`}
          onClick={() => turnBy(Math.PI / 4, 0)}
        />
      </span>
    </div>
  );
}
