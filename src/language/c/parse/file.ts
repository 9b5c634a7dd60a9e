import { refuse } from "../../../ir/diagnostic.ts";
import { Cursor } from "../../syntax/cursor.ts";
import { expressionParser } from "../../syntax/expression.ts";
import type { Token } from "../../syntax/token.ts";
import type { Report } from "../report.ts";
import type { Statement } from "../tree.ts";
import { parseDeclaration } from "./declaration.ts";
import { grammarOf } from "./expression.ts";
import { isKeyword } from "./keywords.ts";
import { recovering, type Linkage, type Parser } from "./parser.ts";
import { Scope } from "./scope.ts";
import { startsType } from "./specifiers.ts";
import { parseBlock, parsePragma, parseStatement } from "./statement.ts";

/** Adds what one file declares to the linkage. Only a fragment may have statements outside its functions. */
export function parseFile(tokens: readonly Token[], linkage: Linkage, report: Report, fragment: boolean): void {
  if (tokens.length === 0) return;
  tokens.forEach(refuseStray);
  const cursor = new Cursor(tokens, "the end of the file", tokens[0].span);
  const parser: Parser = {
    cursor,
    linkage,
    report,
    scope: new Scope(),
    owner: { name: "the fragment", directives: linkage.directives },
    expression: expressionParser(
      cursor,
      grammarOf(() => parser),
    ),
    block: () => parseBlock(parser),
  };
  while (!cursor.done) {
    for (const statement of recovering(parser, () => parseItem(parser, fragment))) linkage.statements.push(statement);
  }
}

function parseItem(parser: Parser, fragment: boolean): Statement[] {
  const { cursor, linkage } = parser;
  if (cursor.accept(";")) return [];
  if (cursor.at("}")) refuse("syntax", "this '}' closes nothing", cursor.peek().span);
  if (cursor.peek().kind === "pragma") return [parsePragma(parser)];
  const { kind, text } = cursor.peek();
  const untyped = kind === "name" && !isKeyword(text) && (!fragment || definesFunction(parser));
  if (!untyped && !startsType(parser)) return fragment ? parseStatement(parser) : cursor.fail("a declaration");

  // Once a fragment's statements have begun, an initializer has to wait for its turn.
  const known = linkage.statics.length;
  parseDeclaration(parser);
  if (!linkage.statements.some(isCode)) return [];
  return linkage.statics
    .slice(known)
    .flatMap((variable) => (variable.initializer ? [{ kind: "variable", variable, span: variable.span }] : []));
}

export const isCode = ({ kind }: Statement): boolean => kind !== "hpf" && kind !== "measure";

/** Tells `f(a, b) {`, whose result is an implicit int, from a call. */
function definesFunction(parser: Parser): boolean {
  const { cursor } = parser;
  if (!cursor.at("(", 1)) return false;
  let ahead = 2;
  while (!cursor.at(")", ahead) && cursor.peek(ahead).kind !== "end") ahead++;
  return cursor.at("{", ahead + 1) || startsType(parser, ahead + 1);
}

function refuseStray({ kind, text, span }: Token): void {
  if (kind !== "symbol" || /^[-+*/%&|^<>=!~?:;,.()[\]{}\n]/.test(text)) return;
  if (/^["']/.test(text)) refuse("syntax", `this ${text[0]} is not closed on its line`, span);
  const code = text.codePointAt(0)!;
  const name = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  const advice = code > 126 ? ` (${name}); if it came from a document or a slide, type it again` : "";
  refuse("syntax", `stray ${code < 32 ? name : `'${text}'`} in the program${advice}`, span);
}
