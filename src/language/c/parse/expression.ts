import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import { bytesOf, characterOf } from "../../preprocessor/literal.ts";
import { C_LEVELS } from "../../preprocessor/precedence.ts";
import type { Grammar } from "../../syntax/expression.ts";
import { spellingOf, type Token } from "../../syntax/token.ts";
import type { Entity, Expression, Initializer, Item } from "../tree.ts";
import { DOUBLE, INT } from "../types.ts";
import { parseTypeName } from "./declarator.ts";
import { isKeyword } from "./keywords.ts";
import { numberIn } from "./number.ts";
import type { Parser } from "./parser.ts";
import { startsType } from "./specifiers.ts";

/** Given to `parser.expression`, reads the operand of a prefix operator. */
const UNARY = "!";
/** A name that is only counted down or scaled needs a value to start from. */
const SETTING = new Set(["=", "+=", "++"]);

export const grammarOf = (current: () => Parser): Grammar<Expression> => ({
  levels: C_LEVELS,
  primary: () => parsePrimary(current()),
  prefix({ text, span }, operand) {
    const { cursor, linkage } = current();
    return linkage.usage.observe({ kind: "prefix", operator: text, operand, span: cursor.spanFrom(span) });
  },
  infix({ text }, left, right) {
    const { cursor, linkage, expression } = current();
    if (text !== "?") {
      return linkage.usage.observe({
        kind: "infix",
        operator: text,
        left,
        right: right(),
        span: cursor.spanFrom(left.span),
      });
    }
    const yes = expression();
    cursor.expect(":");
    return { kind: "conditional", condition: left, yes, no: right(), span: cursor.spanFrom(left.span) };
  },
});

function parsePrimary(parser: Parser): Expression {
  const { cursor, expression } = parser;
  const start = cursor.peek().span;
  const measuring = cursor.accept("sizeof");
  if (cursor.at("(") && startsType(parser, 1)) {
    cursor.next();
    const type = parseTypeName(parser);
    cursor.expect(")");
    if (measuring) return { kind: "sizeof", type, span: cursor.spanFrom(start) };
    if (!cursor.at("{")) return { kind: "cast", type, operand: expression(UNARY), span: cursor.spanFrom(start) };
    const [initializer, span] = [parseInitializer(parser), cursor.spanFrom(start)];
    const variable = { kind: "variable", name: "literal", span, type, storage: "automatic", initializer } as const;
    return parseSuffixes(parser, { kind: "object", variable, span }, start);
  }
  if (measuring)
    return { kind: "sizeof", type: { kind: "typeof", of: expression(UNARY) }, span: cursor.spanFrom(start) };
  return parseSuffixes(parser, parseAtom(parser), start);
}

function parseAtom(parser: Parser): Expression {
  const { cursor } = parser;
  const { kind, text, span } = cursor.peek();
  if (kind === "number") return { kind, value: numberIn(cursor.next()), span };
  if (kind === "character") return { kind: "number", value: constant(characterOf(cursor.next())), span };
  if (kind === "string") {
    const pieces: number[][] = [];
    while (cursor.peek().kind === "string") pieces.push(bytesOf(cursor.next()));
    return { kind, bytes: pieces.flat(), span: cursor.spanFrom(span) };
  }
  if (text === "_Generic") refuse("unsupported", "_Generic is not supported; call the function for the type", span);
  if (/^[LuU]$/.test(text) && ["string", "character"].includes(cursor.peek(1).kind)) {
    refuse("unsupported", `wide characters are not supported; leave out the ${text}`, span);
  }
  if (kind === "name" && !isKeyword(text) && !startsType(parser)) return parseName(parser, cursor.next());
  if (!cursor.accept("(")) cursor.fail("an expression");
  const inner: Expression = cursor.at("{") ? { kind: "statements", body: parser.block(), span } : parser.expression();
  cursor.expect(")");
  return inner;
}

function parseName(parser: Parser, name: Token): Expression {
  const { cursor, scope, linkage, owner } = parser;
  const { text, span } = name;
  if (text === "__func__" || text === "__FUNCTION__") {
    return { kind: "string", bytes: [...new TextEncoder().encode(owner.name)], span };
  }
  const entity = scope.find(text) ?? implicit(parser, name);
  if (entity.kind === "typedef") refuse("syntax", `${text} is a type, not a value`, span);
  if (entity.kind === "function" && text !== owner.name) entity.referenced = true;
  if (entity.kind === "variable") {
    const throughPointer = entity.type.kind === "pointer" && (cursor.at("*", -2) || !cursor.at("="));
    linkage.usage.mention(entity, !throughPointer && (SETTING.has(spellingOf(cursor.peek())) || cursor.at("++", -2)));
  }
  return { kind: "name", entity, span };
}

/** An undeclared function returns `int`, as in C89. Any other name is free. */
function implicit({ cursor, scope, linkage }: Parser, { text: name, span }: Token): Entity {
  if (cursor.at("(")) {
    const external = linkage.externals.get(name) ?? {
      kind: "function",
      name,
      span,
      type: { kind: "function", result: INT },
    };
    linkage.externals.set(name, external);
    return external;
  }
  const variable = { kind: "variable", name, span, type: DOUBLE, storage: "free" } as const;
  scope.file.names.set(name, variable);
  linkage.free.push(variable);
  return variable;
}

function parseSuffixes(parser: Parser, of: Expression, start: Span): Expression {
  const { cursor, expression, linkage } = parser;
  const operator = spellingOf(cursor.peek());
  let whole: Expression;
  if (cursor.accept("[")) {
    const right = expression();
    cursor.expect("]");
    whole = { kind: "infix", operator, left: of, right, span: cursor.spanFrom(start) };
  } else if (operator === "(") {
    const given = cursor.enclosed("(", ")", () => expression("="));
    whole = { kind: "call", callee: of, arguments: given, span: cursor.spanFrom(start) };
  } else if (cursor.accept(".") ?? cursor.accept("->")) {
    const struct: Expression = operator === "." ? of : { kind: "prefix", operator: "*", operand: of, span: of.span };
    whole = {
      kind: "member",
      of: struct,
      name: cursor.expectName("the name of a field"),
      span: cursor.spanFrom(start),
    };
  } else if (cursor.accept("++") ?? cursor.accept("--")) {
    whole = { kind: "postfix", operator, operand: of, span: cursor.spanFrom(start) };
  } else return of;
  return cursor.nested(() => parseSuffixes(parser, linkage.usage.observe(whole), start));
}

export function parseInitializer(parser: Parser): Initializer {
  const { cursor, expression } = parser;
  const open = cursor.accept("{");
  if (!open) return expression("=");
  const items: Item[] = [];
  while (!cursor.accept("}")) {
    const designators: (string | Expression)[] = [];
    while (cursor.at(".") || cursor.at("[")) {
      if (cursor.accept(".")) designators.push(cursor.expectName("the name of a field").text);
      else designators.push(...cursor.enclosed("[", "]", () => expression("?")));
    }
    if (designators.length > 0) cursor.expect("=");
    items.push({ designators, value: cursor.nested(() => parseInitializer(parser)) });
    if (!cursor.at("}")) cursor.expect(",");
  }
  return { kind: "list", items, span: cursor.spanFrom(open.span) };
}
