import { refuse, type SourceFile, type Span } from "../../ir/diagnostic.ts";
import type { Token } from "../syntax/token.ts";

/** `traditional` is the preprocessor of before ANSI C, with which gfortran reads .F files. */
export type Mode = "c" | "traditional";

export interface Lexeme extends Token {
  /** The white space before it. */
  readonly space: string;
  /** A macro's name met during that macro's own expansion, which is never expanded again. */
  readonly painted?: boolean;
}

/** The last lexeme of every line. */
export const NEWLINE = "\n";

const BLANK = String.raw`[^\S\n]+|[\u200b\x1a]`;
const COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const SYMBOL = String.raw`\.\.\.|<<=?|>>=?|->|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=|["'][^\n]*|[^]`;
const quoted = (mark: string): string => String.raw`${mark}[^${mark}\\\n]*(?:\\.[^${mark}\\\n]*)*${mark}`;

const KINDS = ["blank", "comment", "string", "character", "number", "name", "symbol"] as const;

function pattern(comment: string, number: string): RegExp {
  const parts = [BLANK, comment, quoted('"'), quoted("'"), number, String.raw`[\p{L}_$][\p{L}\w$]*`, SYMBOL];
  return new RegExp(parts.map((part) => `(${part})`).join("|"), "gu");
}

const PATTERNS: Record<Mode, RegExp> = {
  c: pattern(`${COMMENT}|//[^\\n]*`, String.raw`\.?\d(?:[eEpP][-+]|[\w.])*`),
  traditional: pattern(COMMENT, String.raw`\d\w*`),
};

/** The logical lines of a file, without comments. A stray character or an unclosed quote is a symbol: a skipped group may hold any. */
export function lex({ name, text }: SourceFile, mode: Mode): Lexeme[][] {
  const { joined, starts } = joinContinuations(text);
  let line = 0;
  function spanOf(start: number, end: number): Span {
    while (starts[line + 1] <= start) line++;
    let last = line;
    while (starts[last + 1] < end) last++;
    const [column, endColumn] = [start - starts[line] + 1, end - starts[last] + 1];
    return { file: name, line: line + 1, column, endLine: last + 1, endColumn };
  }

  const lines: Lexeme[][] = [[]];
  let space = "";
  for (const match of joined.matchAll(PATTERNS[mode])) {
    const [found, kind] = [match[0], KINDS[match.findLastIndex((group) => group !== undefined) - 1]];
    if (kind === "blank") space += found;
    else if (kind === "comment") {
      if (found.startsWith("/*") && !found.slice(2).endsWith("*/")) {
        refuse("syntax", "this comment is never closed with */", spanOf(match.index, match.index + 2));
      }
      if (mode === "c") space += " ";
    } else {
      lines[lines.length - 1].push({ kind, text: found, span: spanOf(match.index, match.index + found.length), space });
      space = "";
      if (found === NEWLINE) lines.push([]);
    }
  }
  return lines.slice(0, -1);
}

/** Joins each line that ends in a backslash to the next, and notes where every line of the file now starts. */
function joinContinuations(text: string): { joined: string; starts: number[] } {
  const starts: number[] = [];
  let joined = "";
  for (const line of text.replace(/^\uFEFF|\r?\n$/g, "").split(/\r\n?|\n/)) {
    starts.push(joined.length);
    const trimmed = line.trimEnd();
    joined += trimmed.endsWith("\\") ? trimmed.slice(0, -1) : line + NEWLINE;
  }
  return { joined: joined.endsWith(NEWLINE) ? joined : joined + NEWLINE, starts };
}

/** Text that stands in no file, placed at `span`. */
export function lexAt(text: string, mode: Mode, span: Span): Lexeme[] {
  const lexemes = lex({ name: span.file, text }, mode).flat();
  return lexemes.filter((lexeme) => lexeme.text !== NEWLINE).map((lexeme) => ({ ...lexeme, span }));
}

export const spell = (lexemes: readonly Lexeme[]): string => lexemes.map(({ space, text }) => space + text).join("");
