import { refuse, Refusal, type Diagnostic, type SourceFile } from "../../ir/diagnostic.ts";
import { dialectByName, dialectOf, looksFixed } from "../dialect.ts";
import type { Findings } from "../preprocessor/preprocess.ts";
import { preprocessLines } from "../preprocessor/traditional.ts";
import { readLines, spanIn, type Form, type SourceLine } from "./syntax/lines.ts";
import type { ProgramUnit } from "./syntax/tree.ts";
import { parseUnits } from "./syntax/units.ts";

const INCLUDE = /^\s*include\s*(?:'([^']+)'|"([^"]+)")\s*(?:!.*)?$/i;
const LINE_LIMIT = 500_000;

const baseName = (path: string): string => path.replace(/^.*[\\/]/, "").toLowerCase();

const linesOf = ({ name, text }: SourceFile): SourceLine[] =>
  text
    .replace(/^\uFEFF/, "")
    .replaceAll("\u001a", "")
    .split(/\r\n?|\n/)
    .map((line, i) => ({ file: name, line: i + 1, text: line }));

const includedBy = (text: string): string | undefined => {
  const match = INCLUDE.exec(text) ?? /^\s*#\s*include\s*["<]([^">]+)/.exec(text);
  return match?.[1] ?? match?.[2];
};

/** The files that hold program units: those with Fortran's names that no other includes, or else the first. */
export function sourcesAmong(files: readonly SourceFile[]): SourceFile[] {
  const included = new Set(files.flatMap(linesOf).map(({ text }) => baseName(includedBy(text) ?? "")));
  const own = files.filter(({ name }) => !included.has(baseName(name)));
  const pasted = own.slice(0, 1).filter(({ name }) => !name.includes("."));
  const sources = [
    ...pasted,
    ...own.filter(({ name }) => (dialectByName(name) ?? "c") !== "c" || /\.hpf$/i.test(name)),
  ];
  return sources.length > 0 ? sources : [own[0] ?? files[0]];
}

export interface ParsedFile {
  readonly units: readonly ProgramUnit[];
  readonly diagnostics: readonly Diagnostic[];
  readonly findings?: Findings;
}

export function parseFile(
  file: SourceFile,
  files: readonly SourceFile[],
  overrides: ReadonlyMap<string, string>,
): ParsedFile {
  const raw = linesOf(file);
  const preprocessed = /\.F\w*$|\.fpp$/.test(file.name) || raw.some(({ text }) => /^ {0,4}#\s*[a-z]/.test(text));
  const findings = preprocessed ? preprocessLines(file, files, overrides) : undefined;
  const own =
    findings?.lines.map((line) => ({ ...line, text: line.text.replace(/^\s*#\s*pragma/, "!$pragma") })) ?? raw;
  const lines = withIncludes(own, files, [file], []);
  const read = (form: Form): ParsedFile => {
    const diagnostics: Diagnostic[] = [];
    return { units: parseUnits(readLines(lines, form, diagnostics), diagnostics), diagnostics, findings };
  };
  const isClean = ({ diagnostics }: ParsedFile): boolean => diagnostics.every(({ severity }) => severity === "note");
  const fixed = looksFixed(file.text);
  const form = dialectOf(file) === "fixed" ? "fixed" : "free";
  const first = read(form);
  if (isClean(first)) return first;
  // What gfortran would take only with an option, such as -ffixed-line-length-none, is taken with a note.
  const others: Form[] =
    form === "free" ? (fixed || !dialectByName(file.name) ? ["fixed"] : []) : fixed ? ["wide"] : ["wide", "free"];
  for (const other of others) {
    const parsed = read(other);
    const how = other === "wide" ? "with lines longer than 72 columns" : `in ${other} form`;
    const note: Diagnostic = {
      severity: "note",
      code: "syntax",
      message: `${file.name} makes sense only ${how}, and is read so`,
      span: spanIn(raw[0], 0, 1),
    };
    if (isClean(parsed)) return { ...parsed, diagnostics: [note, ...parsed.diagnostics] };
  }
  return first;
}

function withIncludes(
  lines: readonly SourceLine[],
  files: readonly SourceFile[],
  open: readonly SourceFile[],
  all: SourceLine[],
): SourceLine[] {
  for (const line of lines) {
    const span = spanIn(line, 0, line.text.length);
    const name = INCLUDE.test(line.text) ? includedBy(line.text) : undefined;
    if (all.length > LINE_LIMIT) refuse("limit", `the program has more than ${LINE_LIMIT} lines`, span);
    if (!name) all.push(line);
    else if (baseName(name) === "mpif.h")
      refuse("unsupported", "this program already passes messages; give Haloscope the serial one", span);
    else if (baseName(name) !== "omp_lib.h") {
      const file = files.find((candidate) => baseName(candidate.name) === baseName(name));
      if (!file) {
        throw new Refusal([
          {
            severity: "error",
            code: "missing-file",
            message: `${name} is not among the files; add it`,
            missingFile: name,
            span,
          },
        ]);
      }
      if (open.includes(file)) refuse("syntax", `${name} includes itself`, span);
      withIncludes(linesOf(file), files, [...open, file], all);
    }
  }
  return all;
}
