import { Refusal, type Diagnostic, type SourceFile } from "../../ir/diagnostic.ts";
import type { Size } from "../parsed.ts";
import { conditionValue } from "./condition.ts";
import { Directives, type Dialect } from "./directives.ts";
import type { Lexeme } from "./lexer.ts";
import type { Macro } from "./macro.ts";

export interface Findings {
  readonly notes: readonly Diagnostic[];
  /** The macros that stand for a number and are used. */
  readonly sizes: readonly Size[];
  /** The overrides that are macros: those whose names the text defines or tests. */
  readonly known: ReadonlySet<string>;
  readonly included: ReadonlySet<SourceFile>;
}

/**
 * An override takes effect at the #define of its name, so that setting N alone keeps the M that a header defines under
 * the same `#ifndef N`. A name that is tested but never given a value is defined from the start.
 */
export function preprocess(
  file: SourceFile,
  files: readonly SourceFile[],
  overrides: ReadonlyMap<string, string>,
  dialect: Dialect,
): Findings & { readonly lexemes: readonly Lexeme[] } {
  const text = files.map((each) => each.text.replace(/\\\r?\n/g, "")).join("\n");
  const valued = new Set([...text.matchAll(/#\s*define\s+(\w+)[^\S\r\n]+[\d(.-]/g)].map((match) => match[1]));
  const mentioned = new Set(text.match(/#\s*(?:el)?if.*/g)?.flatMap((line) => line.split(/\W+/)));
  const early = [...overrides.keys()].filter((name) => mentioned.has(name) && !valued.has(name));
  for (;;) {
    const directives = new Directives(dialect, files, overrides);
    directives.run(file, early);
    const { output, notes, defined, tested, included, expander } = directives;
    const known = new Set([...early, ...defined.filter(({ parameters }) => !parameters).map(({ name }) => name)]);
    const missed = [...overrides.keys()].filter((name) => tested.has(name) && !known.has(name));
    if (missed.length === 0) {
      const sizes = defined.filter((macro) => expander.used.has(macro)).flatMap(sizeOf);
      return { lexemes: output, notes, sizes, known, included };
    }
    early.push(...missed);
  }
}

function sizeOf({ name, span, body, parameters }: Macro): Size[] {
  if (parameters || body.some(({ kind }) => kind !== "number" && kind !== "symbol")) return [];
  try {
    return [{ name, span, value: Number(conditionValue(body, span)) }];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const value = parseFloat(body[0]?.text);
    return body.length === 1 && Number.isFinite(value) ? [{ name, span, value }] : [];
  }
}
