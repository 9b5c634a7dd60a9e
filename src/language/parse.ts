import { refuse, type SourceFile } from "../ir/diagnostic.ts";
import { parseC } from "./c/front-end.ts";
import { dialectByName, dialectOf } from "./dialect.ts";
import { parseFortran } from "./fortran/front-end.ts";
import type { Parsed } from "./parsed.ts";

export interface ParseOptions {
  /** New values for PARAMETERs, macros and the free names of a fragment. */
  readonly defines?: Readonly<Record<string, string>>;
}

/** Reads a program in either language. The first file that is not a header or data decides which. */
export function parse(files: readonly SourceFile[], { defines = {} }: ParseOptions = {}): Parsed {
  if (files.every(({ text }) => text.trim() === "")) refuse("no-program", "there is no program to run");
  const overrides = new Map(Object.entries(defines));
  const telling = files.find(({ name }) => dialectByName(name) ?? !name.includes(".")) ?? files[0];
  const { known, ...parsed } = (dialectOf(telling) === "c" ? parseC : parseFortran)(files, overrides);
  const unknown = [...overrides.keys()].find((name) => !known.has(name));
  if (unknown === undefined) return parsed;
  const names = parsed.sizes.map(({ name }) => name).join(", ");
  return refuse("option", `the program has no PARAMETER, macro or free name ${unknown}${names && `; it has ${names}`}`);
}
