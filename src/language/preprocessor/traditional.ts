import type { SourceFile } from "../../ir/diagnostic.ts";
import type { Dialect } from "./directives.ts";
import { NEWLINE } from "./lexer.ts";
import { preprocess, type Findings } from "./preprocess.ts";

export interface Line {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

const GFORTRAN: Dialect = { mode: "traditional", predefined: "#define __GFORTRAN__ 1", headers: new Map() };

/** Preprocesses Fortran as gfortran does. Columns are kept up to a line's first macro, and `#pragma` lines are kept. */
export function preprocessLines(
  file: SourceFile,
  files: readonly SourceFile[],
  overrides: ReadonlyMap<string, string>,
): Findings & { readonly lines: readonly Line[] } {
  const { lexemes, ...findings } = preprocess(file, files, overrides, GFORTRAN);
  const lines: Line[] = [];
  let [text, first] = ["", 0];
  lexemes.forEach((lexeme, i) => {
    text += lexeme.space;
    if (lexeme.text !== NEWLINE) text += lexeme.text;
    else {
      lines.push({ file: lexemes[first].span.file, line: lexemes[first].span.line, text });
      [text, first] = ["", i + 1];
    }
  });
  return { ...findings, lines };
}
