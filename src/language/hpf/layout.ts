import { refuse, Refusal } from "../../ir/diagnostic.ts";
import type { Format } from "../../ir/program.ts";
import { Cursor } from "../syntax/cursor.ts";
import type { Token } from "../syntax/token.ts";
import { numberOf } from "../terms.ts";
import { bracketed, parseFormat, type FormatSyntax } from "./directive.ts";

const NOWHERE = { file: "", line: 1, column: 1, endLine: 1, endColumn: 1 };

/** Reads a layout given as an option, such as `a(*,BLOCK)`. The name keeps its case. */
export function parseLayout(text: string): { name: string; formats: Format[] } {
  const tokens = (text.match(/\w+|\S/g) ?? []).map((word): Token => ({
    kind: /^[a-z_]/i.test(word) ? "name" : "symbol",
    text: word,
    span: NOWHERE,
  }));
  const cursor = new Cursor(tokens, "the end", NOWHERE);
  try {
    const name = cursor.expectName("the name of an array").text;
    const formats = bracketed(cursor, () => parseFormat(cursor)) ?? cursor.fail("'('");
    cursor.expectEnd();
    return { name, formats: formats.map(withSize) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return refuse("option", `'${text}' is not a layout such as a(*,BLOCK): ${error.diagnostics[0].message}`);
  }
}

function withSize({ kind, size: formula }: FormatSyntax): Format {
  if (!formula) return { kind };
  const size = numberOf(formula(({ text }) => refuse("option", `expected a number but found '${text}'`)).offset) ?? 0;
  return size >= 1 ? { kind, size } : refuse("option", "a block size must be at least 1");
}
