import type { Diagnostic, SourceFile } from "../../ir/diagnostic.ts";
import type { Size, Translation } from "../parsed.ts";
import { entryOf } from "./entry.ts";
import { lowerUnit } from "./lower/unit.ts";
import { parseFile } from "./parse/file.ts";
import type { Linkage } from "./parse/parser.ts";
import { Usage } from "./parse/usage.ts";
import { Report } from "./report.ts";
import { sourcesAmong } from "./sources.ts";

/** Compiles and links the C sources among the files. The others may be included, or read by the program. */
export function parseC(files: readonly SourceFile[], overrides: ReadonlyMap<string, string>): Translation {
  const report = new Report();
  const linkage: Linkage = {
    externals: new Map(),
    functions: [],
    statics: [],
    free: [],
    statements: [],
    directives: [],
    usage: new Usage(),
  };
  const { sources, fragment } = sourcesAmong(files, overrides);
  for (const { tokens } of sources) parseFile(tokens, linkage, report, fragment);
  report.check();

  const entry = entryOf(linkage, overrides, report, files[0]);
  const { unit, notes } = lowerUnit(entry, linkage.directives);
  const sizes = new Map<string, Size>();
  for (const size of [...sources.flatMap((source) => source.sizes), ...entry.sizes]) {
    if (!sizes.has(size.name)) sizes.set(size.name, size);
  }
  return {
    unit,
    notes: [...sources.flatMap((source): readonly Diagnostic[] => source.notes), ...report.notes, ...notes],
    sizes: [...sizes.values()],
    known: new Set([...sources.flatMap((source) => [...source.known]), ...sizes.keys()]),
  };
}
