import { sampleMessages } from "../../simulator/queries/message-sample.ts";
import { addShares, STATES } from "../../simulator/queries/state-shares.ts";
import { timeTicks } from "../../simulator/queries/time-ticks.ts";
import { RankState, STATE_NAMES, type Trace } from "../../simulator/trace.ts";
import type { Recording } from "./recording.ts";

/** The page's light theme, by the names of its tokens. */
export const COLOURS = {
  idle: "#eef0f3",
  compute: "#8fbce8",
  send: "#f5ab35",
  receive: "#2fae8e",
  text: "#1b2028",
  "text-muted": "#59626f",
  "series-none": "#4d5663",
} as const;

/** In pixels. */
const PLOT = { left: 56, top: 56, width: 1100, tallest: 640 };
const MARGINS = { right: 44, bottom: 32 };
const TALLEST_ROW = 28;
const LABEL_PITCH = 13;

/** Past these, ranks share rows and activities share columns, so that the file's size follows the picture's. */
const MOST_ROWS = 128;
const MOST_SLICES = 30_000;
/** An arrow costs 1 for its head, and 1 more for each 100 pixels down. */
const ARROW_BUDGET = 900;

const BUSY = [RankState.compute, RankState.send, RankState.receive];

const short = (pixels: number): number => Math.round(pixels * 100) / 100;

/** XML has no way to write control characters or half a surrogate pair. */
function escaped(text: string): string {
  return text.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

/** The timeline of a run: a row for each rank, and an arrow for each message or for a sample of them. */
export function* svgLines({ title, trace }: Recording): Generator<string> {
  const { ranks, messages } = trace;
  const span = trace.detailUntil || 1;
  const height = Math.min(ranks * TALLEST_ROW, PLOT.tallest);
  const perRank = height / ranks;
  const [x, y] = [(time: number) => short((time / span) * PLOT.width), (rank: number) => short(rank * perRank)];
  const size = [PLOT.left + PLOT.width + MARGINS.right, PLOT.top + height + MARGINS.bottom];
  const cost = (at: number): number => 1 + y(Math.abs(messages.target[at] - messages.source[at])) / 100;
  const arrows = sampleMessages(messages, { from: 0, to: span, end: "received", cost, budget: ARROW_BUDGET });

  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${size[0]}" height="${size[1]}" viewBox="0 0 ${size.join(" ")}"`;
  yield `  font-family="Inter, system-ui, sans-serif" font-size="11" fill="${COLOURS["text-muted"]}">`;
  yield `<title>${escaped(title)}</title>`;
  yield '<rect width="100%" height="100%" fill="white"/>';
  yield `<g transform="translate(${PLOT.left} ${PLOT.top})">`;
  yield `<text y="-34" font-size="14" font-weight="600" fill="${COLOURS.text}">${escaped(title)}</text>`;
  for (const [place, state] of [...BUSY, RankState.idle].entries()) {
    yield `<rect x="${16 + place * 80}" y="-21" width="11" height="11" fill="${COLOURS[STATE_NAMES[state]]}"/>`;
    yield `<text x="${32 + place * 80}" y="-11">${STATE_NAMES[state]}</text>`;
  }
  if (arrows.thinned) yield `<text x="${PLOT.width}" y="-11" text-anchor="end">arrows are a sample</text>`;
  yield '<text x="-6" y="-11" text-anchor="end">rank</text>';
  const every = 2 ** Math.max(0, Math.ceil(Math.log2(LABEL_PITCH / perRank)));
  for (let rank = 0; rank < ranks; rank += every) {
    yield `<text x="-6" y="${short(y(rank + 0.5) + 4)}" text-anchor="end">${rank}</text>`;
  }
  for (const { time, label } of timeTicks([0, span], PLOT.width)) {
    yield `<rect x="${x(time)}" y="${height}" width="1" height="4"/>`;
    yield `<text x="${x(time)}" y="${height + 16}" text-anchor="middle">${label}</text>`;
  }
  // An inner svg clips what goes on past the trace limit.
  yield `<svg width="${PLOT.width}" height="${height}">`;
  yield* rowLines(trace, span, perRank);
  const ink = COLOURS["series-none"];
  yield '<marker id="head" markerWidth="7" markerHeight="6" refX="7" refY="3" orient="auto">';
  yield `<path d="M0 0l7 3l-7 3z" fill="${ink}"/></marker>`;
  yield `<g stroke="${ink}" stroke-width="0.7" marker-end="url(#head)">`;
  for (const at of arrows.messages) {
    const [from, to] = [y(messages.source[at] + 0.5), y(messages.target[at] + 0.5)];
    yield `<line x1="${x(messages.sent[at])}" y1="${from}" x2="${x(messages.received[at])}" y2="${to}"/>`;
  }
  yield "</g></svg></g></svg>";
}

function box(left: number, top: number, width: number, height: number): string {
  return `M${short(left)} ${short(top)}h${short(width)}v${short(height)}h${-short(width)}z`;
}

function* rowLines(trace: Trace, span: number, perRank: number): Generator<string> {
  const { ranks, activities } = trace;
  const together = Math.ceil(ranks / MOST_ROWS);
  const exact = together === 1 && activities.offsets[ranks] <= MOST_SLICES;
  for (let first = 0; first < ranks; first += together) {
    const last = Math.min(first + together, ranks);
    const gap = together === 1 ? 0.14 * perRank : 0;
    const row = { first, last, top: first * perRank + gap / 2, height: (last - first) * perRank - gap };
    const paths = exact ? slicesOf(trace, row, span) : sharesOf(trace, row, span);
    paths[RankState.idle] = box(0, row.top, PLOT.width, row.height);
    for (const [state, path] of paths.entries()) {
      if (path) yield `<path fill="${COLOURS[STATE_NAMES[state]]}" d="${path}"/>`;
    }
  }
}

/** The ranks from `first` up to `last`, and their place in pixels. */
interface Row {
  readonly first: number;
  readonly last: number;
  readonly top: number;
  readonly height: number;
}

/** A path for each state. */
function slicesOf({ activities: { offsets, start, end, state } }: Trace, row: Row, span: number): string[] {
  const paths = STATE_NAMES.map(() => "");
  const scale = PLOT.width / span;
  for (let at = offsets[row.first]; at < offsets[row.last]; at++) {
    paths[state[at]] += box(start[at] * scale, row.top, (end[at] - start[at]) * scale, row.height);
  }
  return paths;
}

/** Likewise, but each column of pixels is divided among the states by the time spent in them. */
function sharesOf({ activities }: Trace, { first, last, top, height }: Row, span: number): string[] {
  const shares = new Float32Array(PLOT.width * STATES);
  for (let rank = first; rank < last; rank++) addShares(activities, rank, 0, span / PLOT.width, shares);
  const paths = STATE_NAMES.map(() => "");
  for (let column = 0, from = 0; column < PLOT.width; column++) {
    const heightsAt = (at: number): number[] =>
      BUSY.map((state) => short((shares[at * STATES + state] / (last - first)) * height));
    const heights = heightsAt(column);
    if (column + 1 < PLOT.width && heightsAt(column + 1).join() === heights.join()) continue;
    let level = top + height;
    for (const [place, part] of heights.entries()) {
      if (part > 0) paths[BUSY[place]] += box(from, (level -= part), column + 1 - from, part);
    }
    from = column + 1;
  }
  return paths;
}
