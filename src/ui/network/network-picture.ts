import { least, pointer } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import { blankContext, type Surface } from "../playback/canvas.ts";
import type { Look } from "../playback/look.ts";
import type { Picture, Target } from "../playback/picture.ts";
import { clockOf, usePlayback, type Clock, type Playback } from "../playback/playback-store.ts";
import { distance, type Point, type Size } from "./layouts/layout.ts";
import { paintHardware, paintRanks } from "./paint-machine.ts";
import { paintMarks } from "./paint-marks.ts";
import { paintHeads, paintTrails } from "./paint-traffic.ts";
import { sceneOf, type Scene } from "./scene.ts";
import { markNear, trafficAt, type Mark } from "./traffic.ts";

/** In seconds of watching. */
const STATE_BLUR = 0.2;

/** More links than this lie too close together to be pointed at. */
const MOST_POINTABLE = 600;
/** In pixels. */
const LINK_REACH = 4;

/** The network at the playhead. */
export class NetworkPicture implements Picture {
  private readonly scene: Scene;
  private marks: readonly Mark[] = [];
  private shown = "";

  constructor(
    private readonly trace: Trace,
    private readonly size: Size,
    private readonly look: Look,
  ) {
    this.scene = sceneOf(trace, size);
  }

  paintBack(canvas: Surface): boolean {
    if (this.shown) return false;
    const context = blankContext(canvas, this.size);
    paintHardware(context, this.scene, this.look.palette);
    paintMarks(context, this.scene, this.trace, this.look);
    return false;
  }

  paintFront(canvas: Surface, playback: Playback): void {
    const { scene, trace, look } = this;
    const { now, rate } = lingering(trace.time, playback);
    // At either end of the window the playhead stands still, even in play.
    const still = !playback.playing || playback.position >= playback.window[1];
    const over = now > trace.detailUntil && (still || trace.detailUntil < trace.time || now > trace.time + 2 * rate);
    const shown = over ? `over ${now < trace.time}` : [now, rate, still].join();
    if (shown === this.shown) return;
    this.shown = shown;

    const context = blankContext(canvas, this.size);
    this.marks = over ? [] : trafficAt(scene, trace, look, { now, rate, still });
    paintTrails(context, scene, trace.messages, this.marks);
    // Past the trace limit the ranks are at work, but at what is not known.
    context.globalAlpha = over && now < trace.time ? 0.35 : 1;
    paintRanks(
      context,
      { scene, trace, palette: look.palette },
      over ? Infinity : now,
      still || over ? 0 : STATE_BLUR * rate,
    );
    paintHeads(context, scene, trace.messages, this.marks, look.palette);
  }

  forget(): void {
    this.shown = "";
  }

  targetOf(event: MouseEvent, canvas: HTMLCanvasElement): Target | undefined {
    const { layout, nodes, rankOfNode, dotRadius } = this.scene;
    const point = pointer(event, canvas);
    const gap = (node: number): number => distance(layout.positions[node], point);
    const node = least(nodes, gap)!;
    const mark = gap(node) > layout.radius ? markNear(this.marks, point, dotRadius + 6) : undefined;
    if (mark) return { kind: "message", message: mark.message };
    if (gap(node) > layout.radius + 3) return linkNear(this.scene, point);
    const { now } = lingering(this.trace.time, usePlayback.getState());
    return rankOfNode[node] < 0 ? { kind: "node", node } : { kind: "rank", rank: rankOfNode[node], time: now };
  }
}

function linkNear(scene: Scene, point: Point): Target | undefined {
  const { linkSource } = scene.topology;
  if (linkSource.length > MOST_POINTABLE) return undefined;
  const link = least(linkSource.keys(), (each) => scene.track(each).distanceFrom(point));
  return link !== undefined && scene.track(link).distanceFrom(point) <= LINK_REACH ? { kind: "link", link } : undefined;
}

/** Play speeds up when the shorter run ends. That run keeps its old pace, so that its last messages land in peace. */
function lingering(time: number, playback: Playback): Clock {
  const clock = clockOf(time, playback);
  if (clock.now <= time) return clock;
  const { rate } = clockOf(time, { ...playback, position: playback.window[0] });
  return { ...clock, rate, now: time + ((clock.now - time) * rate) / clock.rate };
}
