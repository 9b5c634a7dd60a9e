import type { SourceFile } from "../../ir/diagnostic.ts";
import { dialectByName, dialectOf } from "../dialect.ts";
import { tokensOf, type Source } from "./tokens.ts";

/**
 * Preprocesses each file that is compiled: those named .c or pasted, or failing that the first. One that another includes is
 * not compiled again. Without a `main` they are a fragment.
 */
export function sourcesAmong(
  files: readonly SourceFile[],
  overrides: ReadonlyMap<string, string>,
): { sources: Source[]; fragment: boolean } {
  const named = files.filter(
    (file) => (dialectByName(file.name) ?? !file.name.includes(".")) && dialectOf(file) === "c",
  );
  const compiled = named.length > 0 ? named : files.slice(0, 1);
  const read = (fragment: boolean): Source[] => {
    const all = compiled.map((file) => tokensOf(file, files, overrides, fragment));
    const included = new Set(all.flatMap((source) => [...source.included]));
    return all.filter((_, i) => !included.has(compiled[i]));
  };
  const sources = read(false);
  const fragment = !sources.some(({ tokens }) =>
    tokens.some(({ text }, i) => text === "main" && tokens[i + 1]?.text === "("),
  );
  return { sources: fragment ? read(true) : sources, fragment };
}
