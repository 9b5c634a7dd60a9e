import type { CriticalPath } from "../../simulator/queries/critical-path.ts";
import { doingAt } from "../../simulator/queries/doing.ts";
import type { Trace } from "../../simulator/trace.ts";
import type { Look } from "../playback/look.ts";
import { postIn } from "../playback/trace-facts.ts";
import { arrowOf, paintArrow } from "./arrows.ts";
import type { Plot } from "./geometry.ts";

/** Legs nearer together than this many pixels cannot be told apart. */
const GRAIN = 0.75;

export function paintCriticalPath(
  context: CanvasRenderingContext2D,
  { legs }: CriticalPath,
  { x, y }: Plot,
  { palette }: Look,
): void {
  const [start, end] = x.domain();
  const grain = x.invert(GRAIN) - x.invert(0);
  context.beginPath();
  let drawn = -Infinity;
  legs.forEach(({ rank, from, to }, at) => {
    if (legs[at + 1]?.from < start || legs[at - 1]?.to > end || to - drawn < grain) return;
    context.lineTo(x(from), y(rank + 0.5));
    context.lineTo(x(to), y(rank + 0.5));
    drawn = to;
  });
  Object.assign(context, { globalAlpha: 1, lineJoin: "round", strokeStyle: palette.surface, lineWidth: 4 });
  context.stroke();
  Object.assign(context, { strokeStyle: palette.text, lineWidth: 2 });
  context.stroke();
}

/** The selected message, or the selected rank's row with the wait that it is in and the message that ends it. */
export function paintChoice(
  context: CanvasRenderingContext2D,
  trace: Trace,
  plot: Plot,
  look: Look,
  now: number,
): void {
  const { x, y } = plot;
  const { rank } = look.marks;
  let { message } = look.marks;
  if (rank !== undefined) {
    const [[left, right], top, height] = [x.range(), y(rank), Math.max(y(rank + 1) - y(rank), 1)];
    Object.assign(context, { strokeStyle: look.palette.text, fillStyle: look.palette.text, lineWidth: 1.25 });
    context.strokeRect(left + 0.5, top, Math.min(right, x(trace.time)) - left - 1, height);
    const doing = doingAt(trace, postIn(trace), rank, now);
    if (doing.kind === "waiting") {
      const from = Math.max(x(doing.from), left);
      context.globalAlpha = 0.3;
      context.fillRect(from, top, Math.min(x(doing.to), right) - from, height);
      ({ message } = doing);
    }
  }
  if (message === undefined) return;
  const arrow = arrowOf(trace.messages, message, plot, look, 1);
  paintArrow(context, { ...arrow, colour: look.palette.surface }, 4.5);
  paintArrow(context, arrow, 2.5);
}
