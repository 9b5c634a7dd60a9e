import { refuse } from "./failure.ts";
import { parseNumber } from "./typed-values.ts";

/** Commas or spaces part the words, but a comma before a digit belongs to a taper, as in fat-tree:4:2,2. */
export function parseWords(list: string): string[] {
  return [...new Set(list.split(/\s*,(?!\d)\s*|\s+/).filter(Boolean))];
}

/** Numbers and ranges, in rising order. 1..8 doubles, 1..100*10 multiplies and 1..9+2 adds. */
export function parseNumbers(list: string, most: number): number[] {
  const items = list
    .replace(/\s*(\.\.|…|[*×+])\s*/g, "$1")
    .split(/[\s,]+/)
    .filter(Boolean);
  const numbers = items.flatMap((item) => {
    if (/^0\d\d$/.test(item)) refuse("option", "Write numbers without a thousands separator: commas part the values");
    const range = /^(.+?)(?:\.\.|…)(.+?)(?:([*×]|(?<![ed])\+)(.+))?$/i.exec(item);
    return range ? expand(range, most) : parseNumber(item);
  });
  if (numbers.length === 0) refuse("option", `"${list}" has no value`);
  return [...new Set(numbers)].sort((a, b) => a - b);
}

function expand([item, firstText, lastText, operator = "*", stepText = "2"]: RegExpExecArray, most: number): number[] {
  const [first, last, step] = [firstText, lastText, stepText].map(parseNumber);
  const adds = operator === "+";
  if (last < first || (adds ? step <= 0 : step <= 1 || first <= 0))
    refuse("option", `"${item}" never gets to its end. Write a rising range such as 1..64, 1..1000*10 or 0..8+2`);
  // Rounding makes 0.1 + 0.2 the 0.3 that was meant.
  const at = (index: number): number => Number((adds ? first + index * step : first * step ** index).toPrecision(15));
  const numbers = [];
  while (at(numbers.length) <= last) {
    if (numbers.length === most) refuse("option", `"${item}" has more than ${most} values`);
    numbers.push(at(numbers.length));
  }
  return numbers;
}
