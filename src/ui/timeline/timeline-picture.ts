import { pointer } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Point, Size } from "../network/layouts/layout.ts";
import { addArrowhead, blankContext, type Surface } from "../playback/canvas.ts";
import type { Look } from "../playback/look.ts";
import type { Picture, Target } from "../playback/picture.ts";
import { clockOf, type Playback } from "../playback/playback-store.ts";
import { arrowNear, paintArrow } from "./arrows.ts";
import { geometryOf, holds, plotAt, type Geometry } from "./geometry.ts";
import { paintFrame, paintInsetCard } from "./paint-frame.ts";
import { paintChoice, paintCriticalPath } from "./paint-marks.ts";
import { Panel } from "./panel.ts";

/** Every rank's states over time, with the playhead. */
export class TimelinePicture implements Picture {
  private readonly scratch = document.createElement("canvas");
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

  paintBack(canvas: Surface, playback: Playback): boolean {
    const { trace, size, look } = this;
    const { window, rankWindow } = playback;
    const { span } = clockOf(trace.time, playback);
    const shown = [span, window, rankWindow].join();
    if (shown !== this.shown) {
      this.shown = shown;
      this.geometry = geometryOf(trace, size, [window[0] * span, window[1] * span], rankWindow);
      const { main, inset } = this.geometry;
      // A sliver gets no arrows: its magnified copy has them.
      this.panels = inset
        ? [new Panel(trace, inset, look), new Panel(trace, main, { ...look, layers: [] })]
        : [new Panel(trace, main, look)];
      this.onThinned(this.panels[0].thinned);
    } else {
      const rough = this.panels.find((panel) => !panel.finished);
      if (!rough) return false;
      rough.refine();
      if (!rough.finished) return true;
    }
    const context = blankContext(canvas, size);
    const { main, inset } = this.geometry!;
    for (const panel of this.panels.toReversed()) {
      if (panel.plot === inset) paintInsetCard(context, main, inset, look.palette);
      panel.paint(context, this.scratch);
      const { path } = look.marks;
      if (path && panel === this.panels[0])
        panel.clipped(context, () => paintCriticalPath(context, path, panel.plot, look));
      paintFrame(context, trace, panel.plot, look.palette);
    }
    return true;
  }

  paintFront(canvas: Surface, playback: Playback, hovered: Target | undefined): void {
    const { main, inset } = this.geometry!;
    const { palette } = this.look;
    const context = blankContext(canvas, this.size);
    const arrow =
      hovered?.kind === "message" && this.panels[0].arrows.find(({ message }) => message === hovered.message);
    if (arrow) this.panels[0].clipped(context, () => paintArrow(context, { ...arrow, opacity: 1 }, 2.5));

    const { now } = clockOf(this.trace.time, playback);
    this.panels[0].clipped(context, () => paintChoice(context, this.trace, this.panels[0].plot, this.look, now));

    context.globalAlpha = 1;
    for (const plot of inset ? [main, inset] : [main]) {
      const [[left, right], [plotTop, bottom]] = [plot.x.range(), plot.y.range()];
      // Past a short run's end the playhead keeps to the axis, clear of the magnified copy.
      const top = inset && now > this.trace.time ? bottom - 5 : plotTop;
      const at = plot.x(now);
      if (at < left - 1 || at > right + 1 || (plot === inset && top !== plotTop)) continue;
      context.fillStyle = palette.surface;
      context.fillRect(at - 1.5, top, 3, bottom - top);
      context.fillStyle = palette.text;
      context.fillRect(at - 0.75, top, 1.5, bottom - top);
      context.beginPath();
      addArrowhead(context, [at, top + 5, 0, 1], 9);
      context.fill();
    }
  }

  forget(): void {
    this.shown = "";
  }

  targetOf(event: MouseEvent, canvas: HTMLCanvasElement): Target | undefined {
    if (!this.geometry) return undefined;
    const point = pointer(event, canvas);
    const plot = plotAt(this.geometry, point);
    if (!holds(plot, point)) return undefined;
    const arrow = plot === this.panels[0].plot && arrowNear(this.panels[0].arrows, point);
    if (arrow) return { kind: "message", message: arrow.message };
    const time = plot.x.invert(point[0]);
    return time > this.trace.time ? undefined : { kind: "rank", rank: Math.floor(plot.y.invert(point[1])), time };
  }

  isInInset(point: Point): boolean {
    return this.geometry?.inset !== undefined && holds(this.geometry.inset, point);
  }

  /** The time at a horizontal position, on the scale of the plot in which the gesture began. */
  timeAt(pixel: number, began: Point): number {
    return this.geometry ? plotAt(this.geometry, began).x.invert(pixel) : 0;
  }
}
