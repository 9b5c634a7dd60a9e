import { refuse, type SourceFile } from "../ir/diagnostic.ts";
import { parseC } from "./c/front-end.ts";
import { parseFortran } from "./fortran/front-end.ts";
import { hasFortranName } from "./fortran/sources.ts";
import type { Parsed } from "./parsed.ts";

export interface ParseOptions {
  /** New values for PARAMETERs, macros and the free names of a fragment. */
  readonly defines?: Readonly<Record<string, string>>;
}

const FORTRAN_LINE =
  /^[\s\d]*(program\s+\w|subroutine\s+\w|module\s+\w|implicit\s|end\s*(do|if|$)|do\s+(\d+\s*,?\s*)?\w+\s*=|forall\s*\(|print\s*\*|write\s*\(\s*\*|[!c*]hpf\$)/im;
const C_LINE = /\bfor\s*\(.*;|\)\s*\{|^\s*[{}]\s*$|^\s*#\s*include\s*<std/m;

/** Reads a program in either language. The first file with a telling name decides which, or else the text does. */
export function parse(files: readonly SourceFile[], { defines = {} }: ParseOptions = {}): Parsed {
  if (files.every(({ text }) => text.trim() === "")) refuse("no-program", "there is no program to run");
  const overrides = new Map(Object.entries(defines));
  const { known, ...parsed } = (isFortran(files) ? parseFortran : parseC)(files, overrides);
  const unknown = [...overrides.keys()].find((name) => !known.has(name));
  if (unknown === undefined) return parsed;
  const names = parsed.sizes.map(({ name }) => name).join(", ");
  return refuse("option", `the program has no PARAMETER, macro or free name ${unknown}${names && `; it has ${names}`}`);
}

function isFortran(files: readonly SourceFile[]): boolean {
  const telling =
    files.find((file) => hasFortranName(file) || /\.c$/i.test(file.name) || !/\.\w+$/.test(file.name)) ?? files[0];
  if (hasFortranName(telling) || /\.c$/i.test(telling.name)) return hasFortranName(telling);
  return FORTRAN_LINE.test(telling.text) && !/\bmain\s*\([^)]*\)\s*\{|\bfor\s*\(.*;.*;/.test(telling.text)
    ? true
    : !C_LINE.test(telling.text) && !/;\s*$/m.test(telling.text);
}
