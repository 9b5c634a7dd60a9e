import type { SourceFile } from "../ir/diagnostic.ts";

/** C, or Fortran in one of its two forms. */
export type Dialect = "c" | "fixed" | "free";

const FORTRAN_LINE =
  /^[ \t\d]*((program|subroutine|module|implicit) +\w|end *(do|if|\r?$)|do +(\d+[ ,]+)?\w+ *=|forall *\(|print *\*|write *\( *\*|[!c*]hpf\$)/im;
const ONLY_C = /\bmain *\([^()]*\)\s*\{|\bfor *\([^;\n]*;[^;\n]*;/;
const LIKELY_C = /[;{}][ \t]*\r?$|^[ \t]*# *include *<std/m;

/** What a file's extension says, if anything. A header could be in either language. */
export function dialectByName(name: string): Dialect | undefined {
  if (/\.c$/i.test(name)) return "c";
  if (/\.(f|for|ftn|f77|fpp)$/i.test(name)) return "fixed";
  return /\.f(90|95|03|08|18)$/i.test(name) ? "free" : undefined;
}

export function dialectOf({ name, text }: SourceFile): Dialect {
  const isC = (): boolean => ONLY_C.test(text) || (LIKELY_C.test(text) && !FORTRAN_LINE.test(text));
  return dialectByName(name) ?? (isC() ? "c" : looksFixed(text) ? "fixed" : "free");
}

/** Whether the text has something that only fixed form has, and nothing that it forbids. */
export function looksFixed(text: string): boolean {
  const lines = text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u00a0", " ")
    .split(/\r\n?|\n/)
    .filter((line) => !/^\s*(!|#|$)/.test(line));
  const fits = (line: string): boolean =>
    /^[c*]/i.test(line) || (/^[\d ]{0,5}(\t|$)|^[\d ]{5}/.test(line) && !/&\s*(!.*)?$/.test(line.slice(6, 72)));
  const tells = (line: string): boolean =>
    /^( {5}[^\s0a-z]|\t[1-9]|\*|c$|c(?! *=[^=])[^\w(]|chpf\$|.{72}[\w ]{5}\d{3}$)/i.test(line);
  return lines.every(fits) && lines.some(tells);
}
