import type { SourceFile } from "../../ir/diagnostic.ts";
import { lexAt, NEWLINE, type Lexeme } from "../preprocessor/lexer.ts";
import { preprocess, type Findings } from "../preprocessor/preprocess.ts";
import type { Token } from "../syntax/token.ts";
import { HEADERS } from "./headers.ts";

const PREDEFINED = `
#define __STDC__ 1
#define __STDC_VERSION__ 201710L
#define __STDC_NO_ATOMICS__ 1
#define __STDC_NO_COMPLEX__ 1
#define __STDC_NO_THREADS__ 1
#define __linux__ 1
#define __unix__ 1
#define __LP64__ 1
#define __DATE__ "Jan  1 2000"
#define __TIME__ "00:00:00"
#define __attribute__(list)
#define __attribute(list)
#define __declspec(list)
#define _Alignas(size)
#define _Static_assert(...)
#define __extension__
#define __builtin_expect(value, likely) (value)
#define __builtin_assume_aligned(pointer, ...) (pointer)
`;

/** A fragment has lost the includes of the program that it was cut from. */
const USUAL_HEADERS = ["stdio", "stdlib", "stdint", "stdbool", "math", "float", "limits"];

/** The pragmas that mean something here. The rest, OpenMP's among them, leave a serial program as it is. */
const MEANINGFUL = ["scop", "endscop", "hpf"];

/** One file after preprocessing. */
export interface Source extends Findings {
  /** A pragma is a `pragma` token, then its words, then a newline. */
  readonly tokens: readonly Token[];
}

export function tokensOf(
  file: SourceFile,
  files: readonly SourceFile[],
  overrides: ReadonlyMap<string, string>,
  fragment: boolean,
): Source {
  const predefined = PREDEFINED + (fragment ? USUAL_HEADERS.map((name) => `#include <${name}.h>\n`).join("") : "");
  const { lexemes, ...findings } = preprocess(file, files, overrides, { mode: "c", predefined, headers: HEADERS });
  const tokens: Token[] = [];
  const addPragma = (start: Lexeme, words: Lexeme[]): void => {
    if (!MEANINGFUL.includes(words[0]?.text.toLowerCase())) return;
    const { span } = start;
    tokens.push({ kind: "pragma", text: "#pragma", span }, ...words, { kind: "symbol", text: NEWLINE, span });
  };
  for (let i = 0; i < lexemes.length; i++) {
    const lexeme = lexemes[i];
    if (lexeme.kind === "pragma") {
      const first = i + 1;
      while (lexemes[i].text !== NEWLINE) i++;
      addPragma(lexeme, lexemes.slice(first, i));
    } else if (lexeme.text === "_Pragma" && lexemes[i + 2]?.kind === "string") {
      addPragma(lexeme, lexAt(lexemes[i + 2].text.slice(1, -1), "c", lexeme.span));
      i += 3;
    } else if (lexeme.text !== NEWLINE) tokens.push(lexeme);
  }
  return { ...findings, tokens };
}
