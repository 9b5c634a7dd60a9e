import { least } from "d3";
import type { Messages, Trace } from "../../simulator/trace.ts";
import { distanceToSegment, type Point } from "../network/layouts/layout.ts";
import { addArrowhead, addLine } from "../playback/canvas.ts";
import type { Look } from "../playback/look.ts";
import { sampleMessages, type Sample } from "../../simulator/queries/message-sample.ts";
import type { Plot } from "./geometry.ts";

/** The most of a timeline's area that arrows may cover. Showing them all is worth more ink than a sample is. */
const COVER = { all: 0.17, sample: 0.06 };
/** What an arrowhead covers, in pixels. */
const HEAD_COST = 14;
const REACH = 4;

/** From the start of the send to the end of the receive. */
export interface Arrow {
  readonly message: number;
  readonly colour: string;
  readonly opacity: number;
  readonly from: Point;
  readonly to: Point;
}

/** The arrows in view, from back to front; only a sample if all of them would bury the rows. */
export function chooseArrows(
  { messages, detailUntil }: Trace,
  plot: Plot,
  look: Look,
): { arrows: Arrow[]; thinned: boolean } {
  const { x, y } = plot;
  const { sent, received, source, target } = messages;
  const [[from, to], [left, right]] = [x.domain(), x.range()];
  const [[firstRank, lastRank], [top, bottom]] = [y.domain(), y.range()];
  const [perSecond, perRank] = [(right - left) / (to - from), (bottom - top) / (lastRank - firstRank)];
  const inView = (rank: number): boolean => rank + 1 > firstRank && rank < lastRank;
  const cost = (message: number): number => {
    if (!inView(source[message]) && !inView(target[message])) return 0;
    const across = (Math.min(received[message], to) - Math.max(sent[message], from)) * perSecond;
    const down = Math.min(Math.abs(target[message] - source[message]) * perRank, bottom - top);
    // Between rows too thin to tell apart an arrow is only a speck, and specks hide the most.
    return Math.sqrt(across * across + down * down) + HEAD_COST * (perRank < 3 ? 4 : 1);
  };

  const area = Math.max(0, Math.min(right, x(detailUntil)) - left) * (bottom - top);
  let thinned = false;
  const arrows = look.layers.flatMap(({ includes, among, opacity, share }) => {
    const within = (cover: number): Sample =>
      sampleMessages(messages, { from, to, end: "received", includes, among, cost, budget: area * cover * share });
    const all = within(COVER.all);
    const sample = all.thinned ? within(COVER.sample) : all;
    thinned ||= sample.thinned;
    return sample.messages.map((message) => arrowOf(messages, message, plot, look, opacity));
  });
  return { arrows, thinned };
}

export function arrowOf(messages: Messages, message: number, { x, y }: Plot, look: Look, opacity: number): Arrow {
  const { sent, received, source, target, origin } = messages;
  return {
    message,
    opacity,
    colour: look.colourOf(origin[message]),
    from: [x(sent[message]), y(source[message] + 0.5)],
    to: [x(received[message]), y(target[message] + 0.5)],
  };
}

export function paintArrow(context: CanvasRenderingContext2D, arrow: Arrow, width: number): void {
  const { from, to } = arrow;
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  const [dx, dy] = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
  const head = Math.min(2.5 + width * 2.5, length * 0.7);
  context.globalAlpha = arrow.opacity;
  context.strokeStyle = context.fillStyle = arrow.colour;
  context.lineWidth = width;
  context.beginPath();
  addLine(context, [from, [to[0] - dx * head * 0.8, to[1] - dy * head * 0.8]]);
  context.stroke();
  context.beginPath();
  addArrowhead(context, [...to, dx, dy], head);
  context.fill();
}

/** The arrow nearest to a point, if one is within reach. */
export function arrowNear(arrows: readonly Arrow[], point: Point): Arrow | undefined {
  const gap = ({ from, to }: Arrow): number => distanceToSegment(point, from, to);
  const nearest = least(arrows, gap);
  return nearest && gap(nearest) <= REACH ? nearest : undefined;
}
