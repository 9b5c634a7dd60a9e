import { refuse } from "../ir/diagnostic.ts";

/** Undoes what slides and phones do to digits and minus signs. Superscripts stay: 10² is not 102. */
function plain(text: string): string {
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .replace(/[−–]/g, "-")
    .trim();
}

/** A decimal number as a person types it. A comma is refused: 1,024 could be either of two numbers. */
export function parseNumber(text: string): number {
  const typed = plain(text);
  const value = /^[+-]?(\d+\.?\d*|\.\d+)([ed][+-]?\d+)?$/i.test(typed) ? Number(typed.replace(/d/i, "e")) : NaN;
  if (!Number.isFinite(value)) refuse("option", `"${text}" is not a number such as 1024, 0.5 or 2e-6`);
  return value;
}

export function parseWhole(text: string, least: number): number {
  const value = parseNumber(text);
  if (!Number.isSafeInteger(value) || value < least)
    refuse("option", `"${text}" is not a whole number from ${least} up`);
  return value;
}

export function parseCount(text: string): number {
  return parseWhole(text, 1);
}

/** The sides of a grid or torus: "8x4x4". */
export function parseShape(text: string): number[] {
  const sides = plain(text).split(/\s*[x×*]\s*/i);
  if (!sides.every((side) => /^0*[1-9]\d*$/.test(side))) refuse("option", `"${text}" is not a shape such as 4x4`);
  return sides.map(parseCount);
}

export function formatShape(sides: readonly number[]): string {
  return sides.join("×");
}

export function parseSeed(text: string): number {
  const seed = parseWhole(text, 0);
  return seed < 2 ** 32 ? seed : refuse("option", `A seed must be below ${2 ** 32}`);
}

/** NAME=VALUE. As with a compiler's -D, a bare NAME is 1. */
export function parseDefine(text: string): { name: string; value: string } {
  const [, name, value = "1"] =
    /^(?:-D)?([A-Za-z_$][\w$]*)\s*(?:=\s*(.*))?$/.exec(plain(text)) ?? refuse("option", `"${text}" is not NAME=VALUE`);
  return { name, value };
}

/** "all", "none", or names between commas. */
export function parsePasses(text: string): "all" | string[] {
  const list = text.trim().toLowerCase();
  return list === "all" ? list : list === "none" ? [] : list.split(/\s*,\s*/);
}
