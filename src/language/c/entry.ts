import { refuse, type SourceFile } from "../../ir/diagnostic.ts";
import { control, fragmentEntry, type Start } from "./fragment.ts";
import type { Linkage } from "./parse/parser.ts";
import type { Report } from "./report.ts";
import { DOUBLE, INT } from "./types.ts";

/** Where the program starts. With a `main`, a name that is not declared has to be given a value, as by gcc's -D. */
export function entryOf(
  linkage: Linkage,
  overrides: ReadonlyMap<string, string>,
  report: Report,
  first: SourceFile,
): Start {
  const { functions, statements, free } = linkage;
  const main = functions.find(({ name }) => name === "main");
  if (!main) return fragmentEntry(linkage, overrides, report, first);
  const misplaced = statements.find(({ kind }) => kind === "measure");
  if (misplaced) refuse("directive", "this pragma has to stand among the statements of a function", misplaced.span);
  const sizes = free.flatMap((variable) => {
    const value = overrides.get(variable.name);
    variable.type = /^[-+]?\d+$/.test(value ?? "") ? INT : DOUBLE;
    if (value === undefined) variable.storage = "undeclared";
    return value === undefined ? [] : [control(variable, overrides)];
  });
  return { ...main, definition: main.definition!, sizes };
}
