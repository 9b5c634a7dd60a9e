import { ticks, tickStep } from "d3-array";
import { format, precisionFixed } from "d3-format";

const UNITS = [
  { name: "s", seconds: 1 },
  { name: "ms", seconds: 1e-3 },
  { name: "µs", seconds: 1e-6 },
  { name: "ns", seconds: 1e-9 },
];

/** Writes times up to `most` in one unit, with the digits needed to tell those `step` apart. */
export function timeFormat(most: number, step: number): (time: number) => string {
  const { name, seconds } = UNITS.find((unit) => most >= unit.seconds) ?? UNITS[UNITS.length - 1];
  const digits = format(`,.${precisionFixed(Number((step / seconds).toPrecision(1)))}f`);
  return (time) => `${digits(time / seconds)} ${name}`;
}

/** Round times in an interval, as many as fit in `width` pixels with their labels. */
export function timeTicks([from, to]: readonly [number, number], width: number): { time: number; label: string }[] {
  // Deep zooms need more digits, and so more room.
  const count = Math.max(1, width / (72 + 9 * Math.log10(to / (to - from))));
  const write = timeFormat(to, tickStep(from, to, count));
  return ticks(from, to, count).map((time) => ({ time, label: time === 0 ? "0" : write(time) }));
}
