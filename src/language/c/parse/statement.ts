import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { NEWLINE } from "../../preprocessor/lexer.ts";
import { spellingOf, type Token } from "../../syntax/token.ts";
import type { Expression, Statement } from "../tree.ts";
import { parseDeclaration } from "./declaration.ts";
import { ASSEMBLY, isKeyword } from "./keywords.ts";
import { inScope, recovering, semicolon, type Parser } from "./parser.ts";
import { refuseUnknownType, startsType } from "./specifiers.ts";

export function parseBlock(parser: Parser): Statement[] {
  const { cursor } = parser;
  const open = cursor.expect("{");
  return inScope(parser, () => {
    const items: Statement[][] = [];
    while (!cursor.accept("}")) {
      if (cursor.done) refuse("syntax", "this '{' is never closed", open.span);
      items.push(recovering(parser, () => parseStatement(parser)));
    }
    return items.flat();
  });
}

/** A statement or a declaration, with the labels and pragmas before it. Names are resolved, so blocks leave no trace. */
export function parseStatement(parser: Parser): Statement[] {
  const { cursor } = parser;
  const marks: Statement[] = [];
  for (let mark; (mark = parseMark(parser));) marks.push(mark);
  if (marks.length > 0 && (cursor.at("}") || cursor.done)) return marks;
  return marks.concat(cursor.nested(() => parseUnmarked(parser)));
}

function parseMark(parser: Parser): Statement | undefined {
  const { cursor } = parser;
  const { kind, text, span } = cursor.peek();
  if (kind === "pragma") return parsePragma(parser);
  if (kind !== "name" || !(text === "case" || text === "default" || (cursor.at(":", 1) && !isKeyword(text)))) {
    return undefined;
  }
  cursor.next();
  const value = text === "case" ? parser.expression("?") : undefined;
  cursor.expect(":");
  return isKeyword(text) ? { kind: "case", value, span } : { kind: "label", name: text, span };
}

export function parsePragma({ cursor, scope, owner }: Parser): Statement {
  const start = cursor.next().span;
  const word = cursor.next().text.toLowerCase();
  const tokens: Token[] = [];
  while (!cursor.at(NEWLINE)) tokens.push(cursor.next());
  const span = cursor.spanFrom(start);
  cursor.next();
  if (word !== "hpf") return { kind: "measure", on: word === "scop", span };
  const directive = { tokens, scope, span };
  owner.directives.push(directive);
  return { kind: "hpf", directive, span };
}

function parseUnmarked(parser: Parser): Statement[] {
  const { cursor } = parser;
  const { span } = cursor.peek();
  const word = spellingOf(cursor.peek());
  if (word === "{") return parseBlock(parser);
  if (startsType(parser)) return parseDeclaration(parser);
  if (word === "else") refuse("syntax", "this 'else' has no 'if'; is there a stray ';' or a missing brace?", span);
  if (cursor.accept("for")) return inScope(parser, () => parseFor(parser, span));
  if (cursor.accept("if") ?? cursor.accept("while") ?? cursor.accept("switch")) {
    const [condition, header] = [parenthesized(parser), cursor.spanFrom(span)];
    const body = parseStatement(parser);
    if (word === "while") return [{ kind: "loop", before: condition, body, span: header }];
    if (word === "switch") return [{ kind: "switch", subject: condition, body, span: header }];
    return [
      { kind: "if", condition, body, otherwise: cursor.accept("else") ? parseStatement(parser) : [], span: header },
    ];
  }
  const statement = parseSimple(parser, word, span);
  semicolon(parser);
  return statement ? [statement] : [];
}

/** The statements that end in a semicolon. */
function parseSimple(parser: Parser, word: string, start: Span): Statement | undefined {
  const { cursor } = parser;
  if (cursor.accept("do")) {
    const body = parseStatement(parser);
    cursor.expect("while");
    return { kind: "loop", body, after: parenthesized(parser), span: start };
  }
  if (word === "break" || word === "continue") return { kind: word, span: cursor.next().span };
  if (cursor.accept("goto"))
    return { kind: "goto", name: cursor.expectName("a label").text, span: cursor.spanFrom(start) };
  if (cursor.accept("return")) return { kind: "return", value: before(parser, ";"), span: cursor.spanFrom(start) };
  if (ASSEMBLY.has(word)) {
    while (!cursor.at(";") && !cursor.done) cursor.next();
    return { kind: "unsupported", message: "inline assembly is not supported; write it in C", span: start };
  }
  refuseUnknownType(parser);
  const expression = before(parser, ";");
  return expression && { kind: "expression", expression, span: cursor.spanFrom(start) };
}

function parseFor(parser: Parser, start: Span): Statement[] {
  const { cursor, linkage } = parser;
  cursor.expect("(");
  const first = parseUnmarked(parser);
  const condition = before(parser, ";");
  cursor.expect(";");
  const step = before(parser, ")");
  cursor.expect(")");
  const span = cursor.spanFrom(start);
  const body = parseStatement(parser);
  const initial = first[0]?.kind === "expression" ? first[0].expression : undefined;
  for (const part of [initial, condition, step]) linkage.usage.loopHeader(part);
  return [...first, { kind: "loop", before: condition, body, step, span }];
}

const before = (parser: Parser, end: string): Expression | undefined =>
  parser.cursor.at(end) ? undefined : parser.expression();

function parenthesized({ cursor, expression }: Parser): Expression {
  cursor.expect("(");
  const inner = expression();
  cursor.expect(")");
  return inner;
}
