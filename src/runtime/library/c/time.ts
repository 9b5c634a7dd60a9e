import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import type { Environment } from "../environment.ts";
import type { Memory } from "./memory.ts";

const DAY = 86_400_000; // milliseconds
/** Every run starts here, plus its seed in seconds, so that `srand(time(NULL))` follows the seed. */
const START = Date.UTC(2000, 0, 1) / 1000;

const DAYS = "Sunday Monday Tuesday Wednesday Thursday Friday Saturday".split(" ");
const MONTHS = "January February March April May June July August September October November December".split(" ");

const COMPOSITES: Record<string, string> = {
  c: "%a %b %e %H:%M:%S %Y",
  D: "%m/%d/%y",
  x: "%m/%d/%y",
  F: "%Y-%m-%d",
  T: "%H:%M:%S",
  X: "%H:%M:%S",
  R: "%H:%M",
  r: "%I:%M:%S %p",
};

/** In the order of `struct tm`. The time zone is UTC. */
function fieldsOf(seconds: Value): number[] {
  const date = new Date(Number(seconds) * 1000);
  const [year, clock] = [date.getUTCFullYear(), [date.getUTCSeconds(), date.getUTCMinutes(), date.getUTCHours()]];
  return [
    ...clock,
    date.getUTCDate(),
    date.getUTCMonth(),
    year - 1900,
    date.getUTCDay(),
    Math.floor((+date - Date.UTC(year, 0)) / DAY),
  ];
}

function spellDate(template: string, seconds: Value): string {
  const [second, minute, hour, day, month, year, weekday, yearDay] = fieldsOf(seconds);
  const padded = (value: number, width = 2, fill = "0"): string => String(value).padStart(width, fill);
  const parts: Record<string, string | undefined> = {
    S: padded(second),
    M: padded(minute),
    H: padded(hour),
    I: padded(hour % 12 || 12),
    p: hour < 12 ? "AM" : "PM",
    d: padded(day),
    e: padded(day, 2, " "),
    j: padded(yearDay + 1, 3),
    m: padded(month + 1),
    y: padded(year % 100),
    Y: String(year + 1900),
    A: DAYS[weekday],
    a: DAYS[weekday]?.slice(0, 3),
    B: MONTHS[month],
    b: MONTHS[month]?.slice(0, 3),
    Z: "UTC",
    z: "+0000",
    "%": "%",
  };
  return template.replace(/%(.)/g, (whole, letter: string) =>
    letter in COMPOSITES ? spellDate(COMPOSITES[letter], seconds) : (parts[letter] ?? whole),
  );
}

/** Timers and the calendar, the same in every run. */
export function timeRoutines(environment: Environment, memory: Memory): Record<string, Implementation> {
  let now = START + environment.inputs.seed;
  return {
    time: () => now++,
    clock: () => Math.round(environment.clock() * 1e6),
    omp_get_wtime: () => environment.clock(),
    calendar: (seconds, field) => fieldsOf(seconds)[Number(field)] || 0,
    mktime: (year, month, ...rest) => Date.UTC(Number(year) + 1900, Number(month), ...rest.map(Number)) / 1000 || -1,
    strftime(to, size, template, seconds) {
      const bytes = spellDate(memory.read(template), seconds);
      if (bytes.length >= Number(size)) return 0;
      memory.write(to, `${bytes}\0`);
      return bytes.length;
    },
  };
}
