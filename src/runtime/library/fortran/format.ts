import { refuse } from "../../../ir/diagnostic.ts";

/** One edit descriptor, in lower case. A literal has the code "'", and the end of the format has "end". */
export interface Edit {
  readonly code: string;
  /** Also the count of X, T, TL and TR, and the scale of P. */
  readonly width?: number;
  readonly digits?: number;
  readonly exponent?: number;
  readonly literal?: string;
}

interface Item {
  readonly repeat: number;
  readonly content: Edit | readonly Item[];
}

export type Format = readonly Item[];

/** Keeps one field from exhausting memory. */
const WIDTH_LIMIT = 32_767;
const DEPTH_LIMIT = 100;
const DATA = new Set(["i", "b", "o", "z", "f", "e", "es", "en", "d", "g", "l", "a"]);
const END: Edit = { code: "end" };

export const takesItem = ({ code }: Edit): boolean => DATA.has(code);

export function parseFormat(source: string): Format {
  let at = 0;
  const fail = (problem: string): never => refuse("runtime", `the format ${source.trim()} ${problem}`);
  const take = (pattern: RegExp): string | undefined => {
    while (/\s/.test(source.charAt(at))) at++;
    pattern.lastIndex = at;
    const found = pattern.exec(source)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const number = (): number | undefined => {
    const digits = take(/[-+]?\d[\d ]*/y);
    return digits === undefined ? undefined : Number(digits.replaceAll(" ", ""));
  };
  const size = (): number | undefined => {
    const value = number();
    return value && !(value > 0 && value <= WIDTH_LIMIT)
      ? fail(`has a size that is not from 0 to ${WIDTH_LIMIT}`)
      : value;
  };

  function item(depth: number): Item {
    const count = take(/\*/y) ? Infinity : number();
    const once = (content: Edit): Item => ({ repeat: 1, content });
    if (take(/p/iy))
      return once({
        code: "p",
        width: count !== undefined && Math.abs(count) <= WIDTH_LIMIT ? count : fail("needs a number before P"),
      });
    const repeat = count === undefined || count > 0 ? (count ?? 1) : fail("has a repeat count below 1");
    if (take(/\(/y)) return { repeat, content: depth < DEPTH_LIMIT ? group(depth + 1) : fail("is nested too deep") };
    const quoted = take(/'(?:[^']|'')*'|"(?:[^"]|"")*"/y);
    if (quoted) return once({ code: "'", literal: quoted.slice(1, -1).replaceAll(quoted[0].repeat(2), quoted[0]) });
    const code = take(/e[sn]|t[lr]|s[ps]|b[nz]|[ibozfedglaxtsh/:$]/iy)?.toLowerCase();
    if (!code)
      return fail(
        at < source.length ? `has '${source[at]}' where an edit descriptor should be` : "has no closing parenthesis",
      );
    if (code === "h") return once({ code: "'", literal: source.slice(at, (at += repeat)) });
    if (code === "x") return once({ code: "tr", width: repeat });
    if (code.startsWith("t")) return once({ code, width: size() ?? fail("needs a number after T") });
    if (!DATA.has(code)) return { repeat, content: { code } };
    const [width, digits] = [size(), take(/\./y) ? (size() ?? fail("needs digits after a point")) : undefined];
    const name = code.toUpperCase();
    if (width === undefined && code !== "a" && code !== "l") fail(`needs a width after ${name}`);
    if (digits === undefined && /^[fed]/.test(code)) fail(`needs the number of decimals after ${name}${width}`);
    return {
      repeat,
      content: { code, width, digits, exponent: /^[eg]/.test(code) && take(/e(?=\d)/iy) ? size() : undefined },
    };
  }

  function group(depth: number): Item[] {
    const items: Item[] = [];
    while (!take(/[,\s]*\)/y)) {
      take(/,/y);
      items.push(item(depth));
    }
    return items;
  }

  const format = take(/\(/y) ? group(0) : fail("does not start with a parenthesis");
  return idleLength(format) <= WIDTH_LIMIT ? format : fail("repeats a group that takes no item too often");
}

const hasData = (items: Format): boolean =>
  items.some(({ content }) => ("code" in content ? takesItem(content) : hasData(content)));

/** The most descriptors that a format can go through without taking an item. */
function idleLength(items: Format): number {
  const lengthOf = ({ repeat, content }: Item): number => {
    const once = "code" in content ? 1 : idleLength(content) + 1;
    return hasData([{ repeat, content }]) ? once : repeat * once;
  };
  return items.reduce((sum, item) => sum + lengthOf(item), 0);
}

function* flatten(items: Format): Generator<Edit> {
  for (const { repeat, content } of items) {
    for (let i = 0; i < repeat; i++) {
      if ("code" in content) yield content;
      else yield* flatten(content);
    }
  }
}

/** The descriptors in order, for ever: after its end, a format goes back to its last outermost group. */
export function* editsOf(format: Format): Generator<Edit, never> {
  yield* flatten(format);
  const again = format.slice(
    Math.max(
      format.findLastIndex(({ content }) => !("code" in content)),
      0,
    ),
  );
  for (;;) {
    yield END;
    if (!hasData(again)) refuse("runtime", "there are more items than the format has descriptors for");
    yield* flatten(again);
  }
}

/** Where a descriptor that moves along the record leaves the column, which counts from 0. */
export function columnAfter({ code, width = 0 }: Edit, column: number): number {
  if (code === "t") return Math.max(width - 1, 0);
  return code === "tr" ? column + width : code === "tl" ? Math.max(column - width, 0) : column;
}
