import { pointer } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Size } from "../network/layouts/layout.ts";
import { addArrowhead, blankContext } from "../playback/canvas.ts";
import type { Look } from "../playback/look.ts";
import type { Picture, Target } from "../playback/picture.ts";
import { clockOf, type Playback } from "../playback/playback-store.ts";
import { arrowNear, paintArrow } from "./arrows.ts";
import { geometryOf, scaleAt, type Geometry } from "./geometry.ts";
import { paintFrame } from "./paint-frame.ts";
import { Panel } from "./panel.ts";

/** Every rank's states over time, with the playhead. */
export class TimelinePicture implements Picture {
  private readonly scratch = new OffscreenCanvas(1, 1);
  private panels: readonly Panel[] = [];
  private geometry?: Geometry;
  private shown = "";

  constructor(
    private readonly trace: Trace,
    private readonly size: Size,
    private readonly look: Look,
    /** Told whether the arrows are only a sample. */
    private readonly onThinned: (thinned: boolean) => void,
  ) {}

  paintBack(canvas: HTMLCanvasElement, playback: Playback): boolean {
    const { trace, size, look } = this;
    const { window, rankWindow } = playback;
    const { span } = clockOf(trace.time, playback);
    const shown = [span, window, rankWindow].join();
    if (shown !== this.shown) {
      this.shown = shown;
      this.geometry = geometryOf(trace, size, [window[0] * span, window[1] * span], rankWindow);
      const { x, y, inset } = this.geometry;
      // A sliver gets no arrows: its magnified copy has them.
      this.panels = inset
        ? [new Panel(trace, inset, y, look), new Panel(trace, x, y, { ...look, layers: [] })]
        : [new Panel(trace, x, y, look)];
      this.onThinned(this.panels[0].thinned);
    } else {
      const rough = this.panels.find((panel) => !panel.finished);
      if (!rough) return false;
      rough.refine();
      if (!rough.finished) return true;
    }
    const context = blankContext(canvas, size);
    for (const panel of this.panels) panel.paint(context, this.scratch);
    paintFrame(context, trace, this.geometry!, look.palette);
    return true;
  }

  paintFront(canvas: HTMLCanvasElement, playback: Playback, hovered: Target | undefined): void {
    const { x, y, inset } = this.geometry!;
    const { palette } = this.look;
    const [top, bottom] = y.range();
    const context = blankContext(canvas, this.size);
    const arrow =
      hovered?.kind === "message" && this.panels[0].arrows.find(({ message }) => message === hovered.message);
    if (arrow) paintArrow(context, { ...arrow, opacity: 1 }, 2.5);

    const { now } = clockOf(this.trace.time, playback);
    const scales = !inset ? [x] : now <= this.trace.time ? [x, inset] : [];
    context.globalAlpha = 1;
    for (const scale of scales) {
      const [left, right] = scale.range();
      const at = scale(now);
      if (at < left - 1 || at > right + 1) continue;
      context.fillStyle = palette.surface;
      context.fillRect(at - 1.5, top, 3, bottom - top);
      context.fillStyle = palette.text;
      context.fillRect(at - 0.75, top, 1.5, bottom - top);
      context.beginPath();
      addArrowhead(context, [at, top + 6, 0, 1], 10);
      context.fill();
    }
  }

  targetOf(event: MouseEvent, canvas: HTMLCanvasElement): Target | undefined {
    if (!this.geometry) return undefined;
    const point = pointer(event, canvas);
    const [x, { y }] = [scaleAt(this.geometry, point[0]), this.geometry];
    const within = (pixel: number, [least, most]: number[]): boolean => pixel >= least && pixel < most;
    if (!within(point[0], x.range()) || !within(point[1], y.range())) return undefined;
    const arrow = arrowNear(this.panels[0].arrows, point);
    if (arrow) return { kind: "message", message: arrow.message };
    const time = x.invert(point[0]);
    return time > this.trace.time ? undefined : { kind: "rank", rank: Math.floor(y.invert(point[1])), time };
  }

  /** The time at a horizontal position. */
  timeAt(pixel: number): number {
    return this.geometry ? scaleAt(this.geometry, pixel).invert(pixel) : 0;
  }
}
