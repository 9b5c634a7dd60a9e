import type { Value } from "../../../ir/value.ts";
import { asValue, floatPrefix, integerPrefix } from "./numbers.ts";

export interface Scan {
  readonly values: Value[];
  /** Where the next read starts. */
  readonly position: number;
  /** Whether it looked past the end of the text. */
  readonly hitEnd: boolean;
  /** What scanf returns. */
  readonly count: number;
}

const DIRECTIVE = /\s+|%(\*?)(\d*)[hlLqjzt]*(\[\^?\]?[^\]]*\]|[^])|[^]/g;
const BASES: Record<string, number> = { d: 10, u: 10, i: 0, o: 8, x: 16, X: 16 };
const LONGEST_NUMBER = 400;

/** What scanf takes from a text, starting at a position. */
export function scan(text: string, start: number, template: string): Scan {
  const values: Value[] = [];
  let position = start;
  function takeWhile(pattern: RegExp, limit = Infinity): string {
    const first = position;
    while (position < text.length && position - first < limit && pattern.test(text[position])) position++;
    return text.slice(first, position);
  }
  function convert(letter: string, width?: number): Value | undefined {
    if (letter === "c") return takeWhile(/[^]/, width ?? 1).charCodeAt(0);
    if (letter === "s") return takeWhile(/[^\t-\r ]/, width);
    if (letter.startsWith("[")) return takeWhile(setOf(letter), width) || undefined;
    const ahead = text.slice(position, position + (width ?? LONGEST_NUMBER));
    const { value, length } = letter in BASES ? integerPrefix(ahead, BASES[letter]) : floatPrefix(ahead);
    position += length;
    return length === 0 ? undefined : typeof value === "bigint" ? asValue(BigInt.asIntN(64, value)) : value;
  }

  let [failed, open] = [false, false];
  for (const [directive, suppressed, width, letter] of template.matchAll(DIRECTIVE)) {
    const blank = /^\s/.test(directive);
    if (blank || (letter && !/^[c[]/.test(letter))) takeWhile(/[\t-\r ]/);
    open = blank || (!!letter && letter !== "c" && !width);
    if (blank) continue;
    failed = position >= text.length;
    if (failed) break;
    if (!letter || letter === "%") {
      if (text[position] !== directive[0]) break;
      position++;
      continue;
    }
    const value = convert(letter, Number(width) || undefined);
    if (value === undefined) break;
    if (!suppressed) values.push(value);
  }
  const hitEnd = failed || (open && position >= text.length);
  return { values, position, hitEnd, count: failed && values.length === 0 ? -1 : values.length };
}

/** A scan set such as `[^,\n]`. A range that runs backwards stands for its three characters. */
function setOf(written: string): RegExp {
  const [, negated, members] = /^\[(\^?)([^]*)\]$/.exec(written)!;
  const code = (member: string): string => `\\u${member.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const listed = members.replace(/([^])-([^])|[^]/g, (whole, from?: string, to?: string) =>
    from && to && from <= to ? `${code(from)}-${code(to)}` : whole.split("").map(code).join(""),
  );
  return new RegExp(`[${negated}${listed}]`);
}
