import { formatDiagnostic, refuse, Refusal, type Diagnostic, type SourceFile } from "../../ir/diagnostic.ts";
import type { Translation } from "../parsed.ts";
import { declareFreeNames, driverOf, kernelAmong, supplyFreeArrays } from "./fragment.ts";
import { lowerProcedure } from "./lower/statements.ts";
import { World } from "./lower/world.ts";
import { parseFile, sourcesAmong } from "./sources.ts";

const ERROR_LIMIT = 50;

export function parseFortran(files: readonly SourceFile[], overrides: ReadonlyMap<string, string>): Translation {
  const parsed = sourcesAmong(files).map((file) => parseFile(file, files, overrides));
  const early = parsed.flatMap(({ diagnostics, findings }) => [...(findings?.notes ?? []), ...diagnostics]);
  notesAmong(early);
  const units = parsed.flatMap((file) => file.units);
  const [main, second] = units.filter(({ kind }) => kind === "program");
  if (second)
    refuse(
      "syntax",
      `this starts a second main program, after the one at ${main.span.file}:${main.span.line}`,
      second.span,
    );
  if (units.length === 0) refuse("no-program", "there is nothing but comments to run");

  const macros = new Set(parsed.flatMap(({ findings }) => [...(findings?.known ?? [])]));
  const world = new World(units, new Map([...overrides].filter(([name]) => !macros.has(name))));
  const start = world.scopes.find(({ unit }) => unit === main) ?? kernelAmong(world);
  const driver = main ? undefined : driverOf(start);
  if (main?.fragment) declareFreeNames(start);
  // DATA for a COMMON block counts wherever it stands.
  for (const scope of world.scopes) {
    if (scope.all("data").length > 0 && scope.all("entity").some(({ entity }) => entity.common !== undefined))
      scope.prepare();
  }
  world.reached.add(start);
  for (const scope of world.reached) lowerProcedure(scope);
  const notes = notesAmong([...early, ...world.build.diagnostics]);
  if (main?.fragment) supplyFreeArrays(start);
  driver?.finish();

  const sizes = [
    ...parsed.flatMap(({ findings }) => findings?.sizes ?? []),
    ...world.sizes.filter(({ name }) => !world.kinds.has(name)),
  ];
  return {
    unit: { language: "fortran", setup: world.build.setup.actions, main: driver?.main ?? start.procedure },
    notes,
    sizes: sizes.filter(({ name }, i) => sizes.findIndex((size) => size.name === name) === i),
    known: new Set([...macros, ...world.known]),
  };
}

/** Each diagnostic once, in the order of the source. Refuses the program if any is an error. */
function notesAmong(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const place = ({ span }: Diagnostic): number => span?.line ?? 0;
  const unique = [...new Map(diagnostics.map((diagnostic) => [formatDiagnostic(diagnostic), diagnostic])).values()];
  const ordered = unique.toSorted(
    (a, b) => (a.span?.file ?? "").localeCompare(b.span?.file ?? "", "en") || place(a) - place(b),
  );
  const errors = ordered.filter(({ severity }) => severity === "error");
  if (errors.length === 0) return ordered;
  const isCause = ({ code, span }: Diagnostic): boolean =>
    code === "syntax" && errors.some((error) => error.span?.line === span?.line);
  throw new Refusal([
    ...errors.slice(0, ERROR_LIMIT),
    ...ordered.filter((note) => note.severity === "note" && isCause(note)),
  ]);
}
