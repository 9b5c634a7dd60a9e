import { range } from "d3";
import { formatRatio, formatSeconds } from "../../scenario/quantities.ts";
import type { Trace } from "../../simulator/trace.ts";
import { addLine } from "../playback/canvas.ts";
import type { Palette } from "../theme/palette.ts";
import { MARGINS, type Geometry, type LinearScale } from "./geometry.ts";
import { timeTicks } from "./time-ticks.ts";

const FONT_PIXELS = 10.5;
const LEAST_LABEL_PITCH = 11;

/** What surrounds the rows: rank labels, time axes, the end of the run and of its detail, and the inset's funnel. */
export function paintFrame(
  context: CanvasRenderingContext2D,
  trace: Trace,
  geometry: Geometry,
  palette: Palette,
): void {
  const { x, y, inset } = geometry;
  const [[left, right], [top, bottom]] = [x.range(), y.range()];
  context.globalAlpha = 1;
  context.font = `${FONT_PIXELS}px ${palette.font}`;
  context.textBaseline = "middle";
  context.fillStyle = palette.textMuted;
  paintRankLabels(context, y);

  const shown = inset ?? x;
  const end = x(trace.time);
  paintAxis(context, shown, bottom, palette);
  const [gapStart, gapEnd] = [trace.detailUntil, trace.time].map((time) =>
    Math.min(Math.max(shown(time), left), right),
  );
  if (gapEnd > gapStart) {
    paintHatching(context, [gapStart, top, gapEnd - gapStart, bottom - top], palette);
    const lines = ["Past the trace limit:", `no detail after ${formatSeconds(trace.detailUntil)}`];
    paintNote(context, lines, [gapStart, gapEnd], (top + bottom) / 2, palette);
  }

  if (inset) {
    const [start] = inset.range();
    const funnel = context.createLinearGradient(end, 0, start, 0);
    funnel.addColorStop(0, palette.border);
    funnel.addColorStop(1, palette.surface);
    context.fillStyle = funnel;
    context.fillRect(end, top, start - end - 2, bottom - top);
    context.save();
    context.translate((end + start) / 2, (top + bottom) / 2);
    context.rotate(-Math.PI / 2);
    context.textAlign = "center";
    context.fillStyle = palette.text;
    context.fillText(`magnified ${formatRatio((right - start) / (end - x(0)))}  ↓`, 0, 0);
    context.restore();
  } else if (end < right - 1) {
    const lines = ["Finished", `at ${formatSeconds(trace.time)}`];
    paintNote(context, lines, [Math.max(end, left), right], (top + bottom) / 2, palette);
  }
  if (end >= left && end <= right + 1) {
    context.fillStyle = palette.borderStrong;
    context.fillRect(Math.round(end), top, 1, bottom - top);
  }
}

function paintRankLabels(context: CanvasRenderingContext2D, y: LinearScale): void {
  const [first, last] = y.domain();
  const rowHeight = y(1) - y(0);
  const every = rowHeight >= LEAST_LABEL_PITCH ? 1 : 2 ** Math.ceil(Math.log2((LEAST_LABEL_PITCH * 1.6) / rowHeight));
  context.textAlign = "right";
  for (const rank of range(Math.ceil((first - 0.5) / every) * every, last - 0.5, every)) {
    context.fillText(String(rank), MARGINS.left - 5, Math.max(y(rank + 0.5), FONT_PIXELS / 2), MARGINS.left - 6);
  }
}

function paintAxis(context: CanvasRenderingContext2D, x: LinearScale, top: number, palette: Palette): void {
  const [[from, to], [left, right]] = [x.domain(), x.range()];
  context.fillStyle = palette.link;
  context.fillRect(left, top, right - left, 1);
  context.textAlign = "center";
  for (const { time, label } of timeTicks([from, to], right - left)) {
    context.fillStyle = palette.link;
    context.fillRect(Math.round(x(time)), top, 1, 4);
    context.fillStyle = palette.textMuted;
    const half = context.measureText(label).width / 2;
    context.fillText(label, Math.min(Math.max(x(time), half), right + MARGINS.right - half), top + 12);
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
