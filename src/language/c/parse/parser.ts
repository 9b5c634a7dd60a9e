import { refuse, Refusal } from "../../../ir/diagnostic.ts";
import type { Cursor } from "../../syntax/cursor.ts";
import type { ExpressionParser } from "../../syntax/expression.ts";
import type { Report } from "../report.ts";
import type { Directive, Expression, Function, Statement, Variable } from "../tree.ts";
import { Scope } from "./scope.ts";
import type { Usage } from "./usage.ts";

/** What the files of a program declare, all together. */
export interface Linkage {
  readonly externals: Map<string, Variable | Function>;
  /** The program's own definitions, in source order. */
  readonly functions: Function[];
  readonly statics: Variable[];
  readonly free: Variable[];
  /** The statements and directives outside any function. */
  readonly statements: Statement[];
  readonly directives: Directive[];
  readonly usage: Usage;
}

/** The state of the reading of one file. */
export interface Parser {
  readonly cursor: Cursor;
  readonly linkage: Linkage;
  readonly report: Report;
  scope: Scope;
  /** The function being read, or the file. */
  owner: { readonly name: string; readonly directives: Directive[] };
  readonly expression: ExpressionParser<Expression>;
  /** Reads `{ … }`. */
  block(): Statement[];
}

export function inScope<T>(parser: Parser, read: () => T): T {
  const outer = parser.scope;
  parser.scope = new Scope(outer);
  try {
    return read();
  } finally {
    parser.scope = outer;
  }
}

/** Reports a missing semicolon where it belongs, which may be lines before the next token. */
export function semicolon({ cursor }: Parser): void {
  if (cursor.accept(";")) return;
  const { text, span } = cursor.peek(-1);
  if (cursor.peek().span.line === span.endLine) cursor.fail("';'");
  refuse("syntax", `expected ';' after '${text}'`, { ...span, line: span.endLine, column: span.endColumn });
}

/** Reads a statement or a declaration. After a fault it goes on from the end of that, so as to find the next. */
export function recovering({ cursor, report }: Parser, read: () => Statement[]): Statement[] {
  const start = cursor.position;
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    report.add(error);
  }
  const fault = cursor.position;
  const lacksSemicolon = report.errors.at(-1)?.message.startsWith("expected ';' after");
  if (lacksSemicolon && fault > start) return [];
  cursor.position = start;
  let [braces, header] = [0, false];
  do {
    const { text } = cursor.next();
    if (text === "for") header = true;
    if (text === "{") [braces, header] = [braces + 1, false];
    if (text === "}") braces--;
    if (text === ")" && cursor.position > fault) header = false;
    const ends = (text === "}" || (text === ";" && !header)) && braces <= 0 && !cursor.at("else");
    if (ends && cursor.position > fault) break;
  } while (!cursor.done && !(braces === 0 && cursor.at("}")));
  return [];
}
