import { refuse } from "../../../ir/diagnostic.ts";
import { spellingOf } from "../../syntax/token.ts";
import type { Variable } from "../tree.ts";
import { adjusted, pointerTo, weightOf, withOrigin, type Field, type FunctionType, type Type } from "../types.ts";
import { isKeyword, QUALIFIERS } from "./keywords.ts";
import { inScope, type Parser } from "./parser.ts";
import { parseSpecifiers, startsType } from "./specifiers.ts";

const WEIGHT_LIMIT = 1000;

type Wrap = (type: Type) => Type;

export function specifiers(parser: Parser): { type: Type; storage?: string } {
  return parseSpecifiers(parser, (base) => parseDeclarator(parser, base));
}

export const parseTypeName = (parser: Parser): Type => parseDeclarator(parser, specifiers(parser).type).type;

/** The name is empty where there is none, as in a cast. */
export function parseDeclarator(parser: Parser, base: Type): Field {
  const { name, span, wrap } = parseShape(parser);
  if (weightOf(base) > WEIGHT_LIMIT)
    refuse("limit", `this type has more than ${WEIGHT_LIMIT} parts; simplify it`, span);
  return { name, span, type: wrap(withOrigin(base, `${span.file}:${span.line}:${span.column}:${name}`)) };
}

/** A declarator reads from the inside out, so this returns what it will do to the type before it. */
function parseShape(parser: Parser): Omit<Field, "type"> & { wrap: Wrap } {
  const { cursor } = parser;
  return cursor.nested(() => {
    skipQualifiers(parser);
    if (cursor.accept("*")) {
      const inner = parseShape(parser);
      return { ...inner, wrap: (type) => inner.wrap(pointerTo(type)) };
    }
    const { kind, text, span } = cursor.peek();
    let inner = { name: "", span, wrap: (type: Type): Type => type };
    if (kind === "name" && !isKeyword(text)) inner.name = cursor.next().text;
    else if (cursor.at("(") && !cursor.at(")", 1) && !startsType(parser, 1)) {
      cursor.next();
      inner = parseShape(parser);
      cursor.expect(")");
    }
    const suffixes = parseSuffixes(parser);
    return { ...inner, wrap: (type) => inner.wrap(suffixes(type)) };
  });
}

function skipQualifiers({ cursor }: Parser, also = "const"): void {
  while (QUALIFIERS.has(spellingOf(cursor.peek())) || cursor.at(also)) cursor.next();
}

function parseSuffixes(parser: Parser): Wrap {
  const { cursor } = parser;
  if (cursor.at("(")) {
    const parameters = inScope(parser, () => parseParameters(parser));
    return (result) => ({ kind: "function", result, ...parameters });
  }
  if (!cursor.accept("[")) return (type) => type;
  skipQualifiers(parser, "static");
  if (cursor.at("]", 1)) cursor.accept("*");
  const length = cursor.at("]") ? undefined : parser.expression("=");
  if (length) parser.linkage.usage.integer(length);
  cursor.expect("]");
  const rest = cursor.nested(() => parseSuffixes(parser));
  const global = !parser.scope.outer;
  return (type) => ({ kind: "array", of: rest(type), length, global });
}

/** The names of an old-style definition read as `int` parameters, until the declarations after them say otherwise. */
function parseParameters(parser: Parser): Pick<FunctionType, "parameters" | "variadic"> {
  const { cursor } = parser;
  let variadic = false;
  const listed = cursor.enclosed("(", ")", (): Variable[] => {
    variadic = !!cursor.accept("...");
    if (variadic) return [];
    if (cursor.peek().kind !== "name") cursor.fail("a parameter");
    const { name, span, type } = parseDeclarator(parser, specifiers(parser).type);
    const parameter: Variable = {
      kind: "variable",
      name,
      span,
      type: adjusted(type),
      written: type,
      storage: "automatic",
    };
    if (name) parser.scope.names.set(name, parameter);
    return type.kind === "void" ? [] : [parameter];
  });
  return listed.length === 0 ? {} : { parameters: listed.flat(), variadic };
}
