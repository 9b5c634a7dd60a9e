import { refuse, type Span } from "../../ir/diagnostic.ts";
import { Cursor } from "../syntax/cursor.ts";
import { lexAt, spell, type Lexeme, type Mode } from "./lexer.ts";

export interface Macro {
  readonly name: string;
  readonly span: Span;
  /** Absent for a macro without parentheses. */
  readonly parameters?: readonly string[];
  /** Whether the last parameter takes all the remaining arguments. */
  readonly variadic?: boolean;
  readonly body: readonly Lexeme[];
}

/** Reads what follows `#define`. */
export function readMacro(lexemes: readonly Lexeme[], directive: Span): Macro {
  const cursor = new Cursor(lexemes, "the end of the line", directive);
  const { text: name, span } = cursor.expectName("the name of a macro");
  if (!cursor.at("(") || lexemes[1].space) return { name, span, body: lexemes.slice(1) };
  let variadic = false;
  const parameters = cursor.enclosed("(", ")", () => {
    if (variadic) cursor.fail("')'");
    const parameter = cursor.at("...") ? "__VA_ARGS__" : cursor.expectName("the name of a parameter").text;
    variadic = !!cursor.accept("...");
    return parameter;
  });
  return { name, span, parameters, variadic, body: lexemes.slice(cursor.position) };
}

export interface Use {
  readonly span: Span;
  readonly arguments: readonly (readonly Lexeme[])[];
  /** An argument with its own macros expanded. */
  expanded(index: number): readonly Lexeme[];
}

/** The body with the arguments put in. They keep their places in the source, and all else takes that of the use. */
export function substitute({ body, parameters = [], variadic }: Macro, use: Use, mode: Mode): Lexeme[] {
  const is = (i: number, operator: string): boolean => mode === "c" && body[i]?.text === operator;
  const parameterAt = (i: number): number => parameters.indexOf(body[i]?.text);
  const result: Lexeme[] = [];
  let afterNothing = true;
  for (let i = 0; i < body.length; i++) {
    const pasted = is(i - 1, "##");
    const lexeme = { ...body[i], span: use.span };
    let piece: readonly Lexeme[] = [lexeme];
    if (is(i, "##")) continue;
    if (is(i, "#") && parameterAt(i + 1) >= 0) {
      piece = [{ ...lexeme, kind: "string", text: quote(use.arguments[parameterAt(++i)]) }];
    } else if (parameterAt(i) >= 0) {
      piece = pasted || is(i + 1, "##") ? use.arguments[parameterAt(i)] : use.expanded(parameterAt(i));
    }
    if (pasted && variadic && parameterAt(i) === parameters.length - 1 && is(i - 2, ",")) {
      if (piece.length === 0) result.pop(); // GNU's `, ## __VA_ARGS__`
    } else if (pasted && !afterNothing && piece.length > 0) {
      result.push(paste(result.pop()!, piece[0], use.span));
      piece = piece.slice(1);
    }
    piece.forEach((part, k) => result.push(k === 0 && !pasted ? { ...part, space: lexeme.space } : part));
    afterNothing = piece.length === 0 && (afterNothing || !pasted);
  }
  return result;
}

function quote(argument: readonly Lexeme[]): string {
  const escaped = argument.map((lexeme) => ({
    ...lexeme,
    space: lexeme.space && " ",
    text: lexeme.kind === "symbol" ? lexeme.text : lexeme.text.replace(/["\\]/g, "\\$&"),
  }));
  return `"${spell(escaped).trim()}"`;
}

const LONGEST_NAME = 1000;

function paste(left: Lexeme, right: Lexeme, span: Span): Lexeme {
  const text = left.text + right.text;
  if (text.length > LONGEST_NAME) refuse("limit", `## makes a token of more than ${LONGEST_NAME} characters`, span);
  const joined = text === "/*" ? [] : lexAt(text, "c", span);
  if (joined.length !== 1) refuse("syntax", `## joins '${left.text}' and '${right.text}' into no token`, span);
  return { ...joined[0], space: left.space };
}
