import { refuse } from "../../../ir/diagnostic.ts";
import type { Implementation } from "../../../ir/system.ts";
import type { Value } from "../../../ir/value.ts";

/** The longest string, in characters. */
const LENGTH_LIMIT = 2 ** 24;

function checked(length: number): number {
  return length <= LENGTH_LIMIT
    ? Math.max(length, 0)
    : refuse("limit", `a string may have at most ${LENGTH_LIMIT} characters`);
}

/** Only blanks pad a string. */
function trim(text: Value): string {
  const whole = String(text);
  let end = whole.length;
  while (whole[end - 1] === " ") end--;
  return whole.slice(0, end);
}

const fit = (text: Value, length: Value): string =>
  String(text)
    .slice(0, checked(Number(length)))
    .padEnd(Number(length));

/** The offsets of `text(first:last)`. */
function slice(text: Value, first: Value, last: Value): [number, number] {
  const [from, to, { length }] = [Number(first) - 1, Number(last), String(text)];
  if (to <= from) return [0, 0];
  return from >= 0 && to <= length
    ? [from, to]
    : refuse("out-of-bounds", `the substring ${first}:${last} is outside a string of length ${length}`);
}

const search =
  (inSet: boolean): Implementation =>
  (text, set, back) =>
    String(text)
      .split("")
      [back ? "findLastIndex" : "findIndex"]((character) => String(set).includes(character) === inSet) + 1;

export const STRING_ROUTINES: Readonly<Record<string, Implementation>> = {
  fit,
  trim,
  length: (text) => String(text).length,
  trimmedLength: (text) => trim(text).length,
  concatenate: (a, b) => fit(`${a}${b}`, String(a).length + String(b).length),
  repeat: (text, count) => String(text).repeat(checked(String(text).length * Number(count)) && Number(count)),
  adjustLeft: (text) => fit(String(text).replace(/^ +/, ""), String(text).length),
  adjustRight: (text) => trim(text).padStart(String(text).length),
  substring: (text, first, last) => String(text).slice(...slice(text, first, last)),
  splice(text, first, last, piece) {
    const [from, to] = slice(text, first, last);
    return String(text).slice(0, from) + fit(piece, to - from) + String(text).slice(to);
  },
  compare(a, b) {
    const [left, right] = [String(a).padEnd(String(b).length), String(b).padEnd(String(a).length)];
    return left < right ? -1 : +(left > right);
  },
  index: (text, part, back) => String(text)[back ? "lastIndexOf" : "indexOf"](String(part)) + 1,
  scan: search(true),
  verify: search(false),
  character: (code) => String.fromCharCode(Number(code)),
  code: (text) => String(text).charCodeAt(0) || 0,
};
