import { least } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Point } from "../network/layouts/layout.ts";
import { addArrowhead, addLine } from "../playback/canvas.ts";
import type { Look } from "../playback/look.ts";
import { sampleMessages, type Sample } from "../playback/message-sample.ts";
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
  { x, y }: Plot,
  look: Look,
): { arrows: Arrow[]; thinned: boolean } {
  const { sent, received, source, target, origin } = messages;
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
  const arrows = look.layers.flatMap(({ includes, opacity, share }) => {
    const within = (cover: number): Sample =>
      sampleMessages(messages, { from, to, end: "received", includes, cost, budget: area * cover * share });
    const all = within(COVER.all);
    const sample = all.thinned ? within(COVER.sample) : all;
    thinned ||= sample.thinned;
    return sample.messages.map((message): Arrow => ({
      message,
      opacity,
      colour: look.colourOf(origin[message]),
      from: [x(sent[message]), y(source[message] + 0.5)],
      to: [x(received[message]), y(target[message] + 0.5)],
    }));
  });
  return { arrows, thinned };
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
export function arrowNear(arrows: readonly Arrow[], [x, y]: Point): Arrow | undefined {
  const gap = ({ from, to }: Arrow): number => {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const along = Math.min(Math.max(((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    return Math.hypot(from[0] + along * dx - x, from[1] + along * dy - y);
  };
  const nearest = least(arrows, gap);
  return nearest && gap(nearest) <= REACH ? nearest : undefined;
}
