import { median, rollups } from "d3-array";
import { MachineError } from "./machine-error.ts";

/** The one-way time of a message. */
export interface Point {
  readonly bytes: number;
  readonly seconds: number;
}

export interface PingPongTable {
  /** By rising size. A size that was timed more than once has its median. */
  readonly points: readonly Point[];
  /** The first and last lines that were read, from 1. */
  readonly lines: readonly [number, number];
  /** How the times were taken, for people. */
  readonly reading: string;
}

interface Line {
  readonly number: number;
  readonly text: string;
  readonly cells: readonly string[];
}

const MOST_LINES = 100_000;
const MOST_LINE_LENGTH = 2000;

/** What each suite prints above a table, and the one title of each that is a ping-pong. */
const TITLE = /^#\s*(OSU\s.*\bTest\b|Benchmarking\s+\S+)/i;
const PING_PONG = /^(OSU\s+MPI(-\S+)?\s+Latency\s+Test|Benchmarking\s+PingPong)/i;
const SIZE_HEADING = /size|length|(?<![km])bytes(?!\s*\/)|^b$/i;
const TIME_HEADING = /latency|time|\brtt\b|(?<![a-z/])([muμn]|milli|micro|nano)?s(ec(ond)?s?)?\b/i;
const RATE_HEADING = /bandwidth|\/\s*s|bps\b/i;
const UNITS = [
  { name: "microseconds", seconds: 1e-6, pattern: /(?<![a-z])(u|μ|micro)s(ec(ond)?s?)?\b/i },
  { name: "milliseconds", seconds: 1e-3, pattern: /(?<![a-z])(m|milli)s(ec(ond)?s?)?\b/i },
  { name: "nanoseconds", seconds: 1e-9, pattern: /(?<![a-z])(n|nano)s(ec(ond)?s?)?\b/i },
  { name: "seconds", seconds: 1, pattern: /(?<![a-z])s(ec(ond)?s?)?\b/i },
];
/** No message is faster, so a smaller figure is in another unit. In seconds. */
const LEAST_TIME = 1e-8;
const MOST_TIME = 1e6;

function refuseAt({ number }: Line, cause: string): never {
  throw new MachineError(`Line ${number}: ${cause}`);
}

const quoted = (text: string): string => JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
const isNumeric = (cell = ""): boolean => /^[+-]?\.?\d/.test(cell);
const isRow = ({ cells }: Line): boolean => cells.length > 1 && isNumeric(cells[0]);

/** Spaces part the cells of a benchmark's table, and tabs, semicolons, bars or commas those that people make. */
function cellsOf(text: string): string[] {
  const spaced = /^\d([\d.,]*\w)?\s+[^,\s]/.test(text) || !text.includes(",");
  const delimiter = [";", "|", "\t"].find((mark) => text.includes(mark)) ?? (spaced ? " " : ",");
  const cells = text.match(new RegExp(`(?:"[^"]*"|[^"${delimiter}]|")+`, "g")) ?? [];
  return cells.map((cell) => cell.replaceAll('"', "").trim()).filter(Boolean);
}

/** Reads the output of osu_latency or of IMB's PingPong, or columns of sizes and times. */
export function readPingPong(text: string): PingPongTable {
  const texts = text.normalize("NFKC").split(/\r\n?|\n/);
  if (texts.length > MOST_LINES) throw new MachineError(`Ping-pong results can have at most ${MOST_LINES} lines.`);
  const all = texts.map((raw, at): Line => {
    const trimmed = raw.slice(0, MOST_LINE_LENGTH).trim();
    return { number: at + 1, text: trimmed, cells: cellsOf(trimmed) };
  });
  const section = sectionOf(all.filter(({ text }) => /[\p{L}\p{N}]/u.test(text)));
  const headings = section.filter((line) => !isRow(line) && namesOf(line).length > 0);
  const firstRow = section.find((line) => isRow(line) && isNumeric(line.cells[1]));
  const heading = headings.findLast(({ number }) => number < (firstRow?.number ?? Infinity));
  const body = section.filter(({ number, text }) => number > (heading?.number ?? 0) && !text.startsWith("#"));
  // What stands above and below the table, such as a prompt, is passed over. A slip inside it is not.
  const inTable = ({ cells }: Line): boolean => isNumeric(cells[0]) || (cells.length === 2 && isNumeric(cells[1]));
  const rows = body.slice(Math.max(0, body.findIndex(inTable)), body.findLastIndex(inTable) + 1);
  if (rows.length === 0) {
    const cause =
      "there is no table here. Give the output of osu_latency or IMB PingPong, or lines of bytes and microseconds.";
    return refuseAt(body[0] ?? section.at(-1) ?? all[0], cause);
  }
  const second = headings.find(({ number }) => number > rows[0].number && number < rows.at(-1)!.number);
  if (second) refuseAt(second, "a second table starts here. Keep only the one to fit.");

  const { size, time, name } = columnsOf(heading, rows[0]);
  const unit = UNITS.find(({ pattern }) => pattern.test(name));
  const roundTrip = /round.?trip|\brtt\b/i.test(name) && !/half|\/\s*2/i.test(name);
  const commas = rows.some(({ cells }) => /^\d+,(\d{1,2}|\d{4,})$|^0,/.test(cells[time] ?? ""));
  const points = rows.map((row): Point => {
    const { length } = row.cells;
    if (length !== rows[0].cells.length || length <= Math.max(size, time)) {
      refuseAt(
        row,
        `${quoted(row.text)} should have ${Math.max(rows[0].cells.length, 2)} columns, with a size and a time.`,
      );
    }
    const seconds = (timeOf(row, row.cells[time], commas) * (unit ?? UNITS[0]).seconds) / (roundTrip ? 2 : 1);
    if (seconds < LEAST_TIME || seconds > MOST_TIME) {
      const advice = 'For another unit, name it in a heading such as "bytes seconds".';
      refuseAt(row, `no message takes ${row.cells[time]} ${(unit ?? UNITS[0]).name}. ${advice}`);
    }
    return { bytes: sizeOf(row, row.cells[size]), seconds };
  });
  const medians = rollups(
    points,
    (same) => median(same, ({ seconds }) => seconds)!,
    ({ bytes }) => bytes,
  );
  return {
    points: medians.map(([bytes, seconds]) => ({ bytes, seconds })).sort((a, b) => a.bytes - b.bytes),
    lines: [rows[0].number, rows.at(-1)!.number],
    reading: `${roundTrip ? "round trips" : "one-way times"} in ${unit?.name ?? "microseconds (no heading names a unit)"}`,
  };
}

/** A suite's output may hold other benchmarks too. */
function sectionOf(lines: readonly Line[]): readonly Line[] {
  const titles = lines.filter(({ text }) => TITLE.test(text));
  if (titles.length === 0) return lines;
  const nameOf = ({ text }: Line): string => TITLE.exec(text)![1];
  const [title, second] = titles.filter((line) => PING_PONG.test(nameOf(line)));
  if (!title)
    refuseAt(titles[0], `${quoted(nameOf(titles[0]))} is not a ping-pong. Run osu_latency or IMB-MPI1 PingPong.`);
  if (second) refuseAt(second, "a second ping-pong starts here. Keep only the one to fit.");
  const end = titles[titles.indexOf(title) + 1]?.number ?? Infinity;
  return lines.filter(({ number }) => number >= title.number && number < end);
}

/** The names of the columns, if the line is a heading. */
function namesOf({ text }: Line): readonly string[] {
  // Where spaces part the names, a qualifier or a unit still belongs to its neighbour.
  const joined = text
    .replace(/^#\s*/, "")
    .replace(/\b(avg|average|mean|median|min|max|tail|p\d+|message|msg|one.way|half|round|trip|in) (?=\w)/gi, "$1~")
    .replace(/ (?=[([]|in~)/g, "~");
  const names = cellsOf(joined).map((name) => name.replace(/[~_]/g, " "));
  const size = names.findIndex((name) => SIZE_HEADING.test(name));
  const measured = names.some((name, at) => at !== size && (TIME_HEADING.test(name) || RATE_HEADING.test(name)));
  return size >= 0 && measured ? names : [];
}

function columnsOf(heading: Line | undefined, row: Line): { size: number; time: number; name: string } {
  const { length } = row.cells;
  if (!heading) {
    if (length > 2)
      refuseAt(row, `there are ${length} columns. Keep bytes and time, or add a heading that names each.`);
    return { size: 0, time: 1, name: "" };
  }
  const names = namesOf(heading);
  const size = names.findIndex((name) => SIZE_HEADING.test(name));
  const times = names.filter((name, at) => at !== size && TIME_HEADING.test(name) && !RATE_HEADING.test(name));
  const name = times.find((each) => /avg|average|mean|median/i.test(each)) ?? times[0];
  if (name === undefined)
    refuseAt(heading, "this table has bandwidths but no times. Run osu_latency or IMB-MPI1 PingPong.");
  if (/(?<![a-z])[kmg](i?b|bytes)\b|kilo|mega/i.test(names[size])) refuseAt(heading, "give the sizes in bytes.");
  if (names.length === length) return { size, time: names.indexOf(name), name };
  if (length > 2)
    refuseAt(row, `there are ${length} columns, but the heading on line ${heading.number} names ${names.length}.`);
  // The heading is a sentence, such as "size and time in ms".
  const first = size < names.indexOf(name);
  return { size: first ? 0 : 1, time: first ? 1 : 0, name: times.join(" ") };
}

function sizeOf(row: Line, cell: string): number {
  // Sizes are whole, so a mark before three digits can only group them.
  const ungrouped =
    /^[1-9]\d{0,2}([,.' ]\d{3})+$/.test(cell) && !cell.endsWith(".000") ? cell.replace(/\D/g, "") : cell;
  const [, digits, prefix = ""] = /^(\d+(?:\.\d+)?(?:e\+?\d+)?) ?(?:([kmg])i?)?b?$/i.exec(ungrouped) ?? [];
  const bytes = Number(digits) * (prefix ? 1024 ** (1 + "kmg".indexOf(prefix.toLowerCase())) : 1);
  return Number.isSafeInteger(bytes) ? bytes : refuseAt(row, `${quoted(cell)} is not a whole number of bytes.`);
}

/** `commas` says that some time in the table plainly has a decimal comma. */
function timeOf(row: Line, cell: string, commas: boolean): number {
  const [grouped, plain] = commas
    ? [/^\d{1,3}([.' ]\d{3})+,\d+$/, /^\d+(,\d+)?(e[+-]?\d+)?$/i]
    : [/^\d{1,3}([,' ]\d{3})+\.\d+$/, /^(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i];
  if (!grouped.test(cell) && !plain.test(cell)) {
    refuseAt(row, `${quoted(cell)} is not a time. Write a plain number, such as ${commas ? "1234,5" : "1234.5"}.`);
  }
  return Number(commas ? cell.replace(/[.' ]/g, "").replace(",", ".") : cell.replace(/[,' ]/g, ""));
}
