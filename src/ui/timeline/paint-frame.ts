import { range } from "d3";
import { formatRatio, formatSeconds } from "../../scenario/quantities.ts";
import type { Trace } from "../../simulator/trace.ts";
import { addLine } from "../playback/canvas.ts";
import type { Palette } from "../theme/palette.ts";
import { MARGINS, type LinearScale, type Plot } from "./geometry.ts";
import { timeTicks } from "../../simulator/queries/time-ticks.ts";

/** In pixels. Ticks are spaced for labels of this size. */
const USUAL_LABEL_SIZE = 10.5;
const LABEL_WIDTH = 26;

/** What surrounds a plot's rows: rank labels, the time axis, and the ends of the run and of its detail. */
export function paintFrame(context: CanvasRenderingContext2D, trace: Trace, plot: Plot, palette: Palette): void {
  const { x, y } = plot;
  const [[left, right], [top, bottom]] = [x.range(), y.range()];
  context.font = `${palette.labelSize}px ${palette.font}`;
  context.textBaseline = "middle";
  context.fillStyle = palette.textMuted;
  paintRankLabels(context, plot, palette);
  paintAxis(context, x, bottom, palette);

  const [detailEnd, end] = [trace.detailUntil, trace.time].map((time) => Math.min(Math.max(x(time), left), right));
  if (end > detailEnd) {
    paintHatching(context, [detailEnd, top, end - detailEnd, bottom - top], palette);
    const lines = ["Past the trace limit:", `no detail after ${formatSeconds(trace.detailUntil)}`];
    paintNote(context, lines, [detailEnd, end], (top + bottom) / 2, palette);
  }
  paintNote(context, ["Finished", `at ${formatSeconds(trace.time)}`], [end, right], (top + bottom) / 2, palette);
  if (Math.abs(end - x(trace.time)) < 1) {
    context.fillStyle = palette.borderStrong;
    context.fillRect(Math.round(end), top, 1, bottom - top);
  }
}

/** The card that holds the magnified copy of a short run, and the funnel that leads to it from the run itself. */
export function paintInsetCard(context: CanvasRenderingContext2D, main: Plot, inset: Plot, palette: Palette): void {
  const [[left, right], [top, bottom]] = [inset.x.range(), inset.y.range()];
  const [, time] = inset.x.domain();
  const [end, [mainTop, mainBottom]] = [main.x(time) + 1, main.y.range()];
  const card = { left: left - LABEL_WIDTH - 6.5, right: right + 7.5, top: top - 17.5, bottom: bottom + 20.5 };
  const middle = (mainTop + mainBottom) / 2;
  context.fillStyle = palette.sunken;
  context.beginPath();
  addLine(context, [
    [end + 2, middle],
    [card.left, card.top + 5],
    [card.left, card.bottom - 5],
  ]);
  context.fill();
  context.beginPath();
  context.roundRect(card.left, card.top, card.right - card.left, card.bottom - card.top, 5);
  context.fillStyle = palette.surface;
  context.fill();
  context.strokeStyle = palette.link;
  context.stroke();
  context.fillStyle = palette.text;
  context.textAlign = "left";
  const magnification = formatRatio((right - left) / (main.x(time) - main.x(0)));
  context.fillText(`The same run, magnified ${magnification}`, left, top - 9, right - left);
}

function paintRankLabels(context: CanvasRenderingContext2D, { x, y }: Plot, { labelSize }: Palette): void {
  const pitch = labelSize + 0.5;
  const [first, last] = y.domain();
  const rowHeight = y(1) - y(0);
  const every = rowHeight >= pitch ? 1 : 2 ** Math.ceil(Math.log2((pitch * 1.6) / rowHeight));
  context.textAlign = "right";
  for (const rank of range(Math.ceil((first - 0.5) / every) * every, last - 0.5, every)) {
    context.fillText(String(rank), x.range()[0] - 4, Math.max(y(rank + 0.5), labelSize / 2), LABEL_WIDTH);
  }
}

function paintAxis(context: CanvasRenderingContext2D, x: LinearScale, top: number, palette: Palette): void {
  const [[from, to], [left, right]] = [x.domain(), x.range()];
  context.fillStyle = palette.link;
  context.fillRect(left, top, right - left, 1);
  context.textAlign = "center";
  for (const { time, label } of timeTicks([from, to], ((right - left) * USUAL_LABEL_SIZE) / palette.labelSize)) {
    context.fillStyle = palette.link;
    context.fillRect(Math.round(x(time)), top, 1, 4);
    context.fillStyle = palette.textMuted;
    const half = context.measureText(label).width / 2;
    context.fillText(label, Math.min(Math.max(x(time), half), right + MARGINS.right / 2 - half), top + 12);
  }
}

function paintHatching(
  context: CanvasRenderingContext2D,
  area: readonly [left: number, top: number, width: number, height: number],
  palette: Palette,
): void {
  const [left, top, width, height] = area;
  context.save();
  context.beginPath();
  context.rect(...area);
  context.clip();
  context.beginPath();
  for (const start of range(left - height, left + width, 7)) {
    addLine(context, [
      [start, top + height],
      [start + height, top],
    ]);
  }
  context.strokeStyle = palette.border;
  context.lineWidth = 1;
  context.stroke();
  context.restore();
}

/** Lines of text in the middle of a stretch, if they fit. */
function paintNote(
  context: CanvasRenderingContext2D,
  lines: readonly string[],
  [left, right]: readonly number[],
  middle: number,
  palette: Palette,
): void {
  const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 10;
  if (width > right - left) return;
  context.fillStyle = palette.surface;
  context.fillRect((left + right - width) / 2, middle - 18, width, 36);
  context.fillStyle = palette.textMuted;
  context.textAlign = "center";
  lines.forEach((line, index) => context.fillText(line, (left + right) / 2, middle - 7 + index * 14));
}
