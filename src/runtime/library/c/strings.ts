import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";
import { toBytes, type Memory } from "./memory.ts";

const CLASSES = {
  isalnum: /[a-z\d]/i,
  isalpha: /[a-z]/i,
  isblank: /[ \t]/,
  iscntrl: /[^ -~]/,
  isdigit: /\d/,
  isgraph: /[!-~]/,
  islower: /[a-z]/,
  isprint: /[ -~]/,
  ispunct: /[!-/:-@[-`{-~]/,
  isspace: /\s/,
  isupper: /[A-Z]/,
  isxdigit: /[a-f\d]/i,
};

const is = (pattern: RegExp, code: Value): boolean => Number(code) >>> 7 === 0 && pattern.test(characterOf(code));

export const characterOf = (code: Value): string => String.fromCharCode(Number(code) & 255);

function compare(a: string, b: string): number {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  return (a.charCodeAt(i) || 0) - (b.charCodeAt(i) || 0);
}

/** The length of the run of characters that are in the set, or that are not. */
function run(text: string, set: string, inside: boolean): number {
  let length = 0;
  while (length < text.length && set.includes(text[length]) === inside) length++;
  return length;
}

/** <string.h> and <ctype.h>, and the making, reading and writing of characters. */
export function stringRoutines(memory: Memory): Record<string, Implementation> {
  const read = (string: Value, limit?: Value): string => memory.read(string, Number(limit ?? Infinity));
  const found = (start: Value, index: number): number => (index < 0 ? 0 : Number(start) + index);
  const append = (to: Value, from: Value, limit?: Value): number =>
    memory.write(to, `${read(to)}${read(from, limit)}\0`);
  let rest = 0;
  return {
    ...Object.fromEntries(
      Object.entries(CLASSES).map(([name, pattern]) => [name, (code: Value) => +is(pattern, code)]),
    ),
    tolower: (code) => Number(code) + (is(CLASSES.isupper, code) ? 32 : 0),
    toupper: (code) => Number(code) - (is(CLASSES.islower, code) ? 32 : 0),
    buffer: (size) => memory.allocate(Number(size)),
    literal: (text) => memory.duplicate(toBytes(String(text))),
    character: (address) => (memory.at(address, 1)[0] << 24) >> 24,
    setCharacter: (address, code) => void (memory.at(address, 1)[0] = Number(code)),
    memset: (address, code, count) => void memory.at(address, Number(count)).fill(Number(code)),
    memmove: (to, from, count) => memory.at(to, Number(count)).set(memory.at(from, Number(count))),
    strlen: (string) => read(string).length,
    strcmp: (a, b) => compare(read(a), read(b)),
    strncmp: (a, b, limit) => compare(read(a, limit), read(b, limit)),
    strcasecmp: (a, b) => compare(read(a).toLowerCase(), read(b).toLowerCase()),
    strspn: (string, set) => run(read(string), read(set), true),
    strcspn: (string, set) => run(read(string), read(set), false),
    strchr: (string, code) => found(string, `${read(string)}\0`.indexOf(characterOf(code))),
    strrchr: (string, code) => found(string, `${read(string)}\0`.lastIndexOf(characterOf(code))),
    strstr: (string, part) => found(string, read(string).indexOf(read(part))),
    strcpy: (to, from) => memory.write(to, `${read(from)}\0`),
    strncpy(to, from, count) {
      const bytes = read(from, count);
      memory.at(to, Number(count)).fill(0);
      return memory.write(to, bytes);
    },
    strcat: append,
    strncat: append,
    strdup: (string) => memory.duplicate(read(string)),
    strtok(string, separators) {
      const [from, set] = [Number(string) || rest, read(separators)];
      const start = from && from + run(read(from), set, true);
      const remaining = start ? read(start) : "";
      const length = run(remaining, set, false);
      rest = length < remaining.length ? memory.write(start + length, "\0") + 1 : 0;
      return remaining ? start : 0;
    },
  };
}
