import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { spellingOf } from "../../syntax/token.ts";
import type { Entity, Expression } from "../tree.ts";
import {
  DOUBLE,
  elementOf,
  INT,
  numberType,
  VOID,
  weightOf,
  type Field,
  type StructType,
  type Type,
} from "../types.ts";
import { BASIC, isKeyword, isSpecifier, QUALIFIERS, STORAGE, TAGGED, TYPEOF } from "./keywords.ts";
import { semicolon, type Parser } from "./parser.ts";

/** Reads the declarator of a field or, without a name, the rest of a type name. */
type Declare = (base: Type) => Field;

export function startsType({ cursor, scope }: Parser, ahead = 0): boolean {
  const word = spellingOf(cursor.peek(ahead));
  return isSpecifier(word) || scope.find(word)?.kind === "typedef";
}

/** Reads the words before the declarators. With no type among them, it is `int`. */
export function parseSpecifiers(parser: Parser, declare: Declare): { type: Type; storage?: string } {
  const { cursor } = parser;
  const start = cursor.peek().span;
  const basic: string[] = [];
  let [type, storage]: [Type?, string?] = [];
  for (;;) {
    const word = spellingOf(cursor.peek());
    const named: Entity | undefined = type || basic.length > 0 ? undefined : parser.scope.find(word);
    if (named?.kind !== "typedef" && !isSpecifier(word)) break;
    if (type && !STORAGE.has(word) && !QUALIFIERS.has(word)) semicolon(parser);
    cursor.next();
    if (named?.kind === "typedef") type = named.type;
    else if (STORAGE.has(word)) storage = word;
    else if (BASIC.has(word)) basic.push(word);
    else if (TAGGED.has(word)) type = cursor.nested(() => parseTagged(parser, word, declare));
    else if (TYPEOF.has(word)) type = cursor.nested(() => parseTypeof(parser, declare));
  }
  if (!type && basic.length === 0) refuseUnknownType(parser);
  return { type: type ?? basicType(parser, basic, cursor.spanFrom(start)), storage };
}

/** Two names in a row can only be a type and a variable. */
export function refuseUnknownType({ cursor, scope }: Parser): void {
  const [first, second] = [cursor.peek(), cursor.peek(1)];
  const isPlain = ({ kind, text }: typeof first): boolean => kind === "name" && !isKeyword(text);
  if (isPlain(first) && isPlain(second) && !scope.find(first.text)) {
    refuse("undeclared", `${first.text} is not a type; declare it with typedef or include its header`, first.span);
  }
}

const WIDTHS = new Map<string, 8 | 16 | 32 | 64>([
  ["char", 8],
  ["short", 16],
  ["", 32],
  ["long", 64],
  ["long long", 64],
]);

function basicType({ report }: Parser, words: string[], span: Span): Type {
  const name = words.toSorted().join(" ");
  if (words.includes("_Complex")) {
    return { kind: "unsupported", message: "complex numbers are not supported; keep their two parts in doubles" };
  }
  if (name === "double long") report.note("unsupported", "long double is computed as double", span);
  if (name === "double" || name === "double long") return DOUBLE;
  if (name === "float") return numberType("float32");
  if (name === "void") return VOID;
  if (name === "__stream") return { kind: "stream" };
  if (name === "_Bool") return { kind: "number", type: "uint8", boolean: true };
  const size = words.filter((word) => !["int", "signed", "unsigned"].includes(word)).join(" ");
  const width = WIDTHS.get(size) ?? refuse("syntax", `'${words.join(" ")}' is not a type`, span);
  return numberType(words.includes("unsigned") ? `uint${width}` : `int${width}`);
}

function parseTypeof(parser: Parser, declare: Declare): Type {
  parser.cursor.expect("(");
  const type: Type = startsType(parser)
    ? declare(parseSpecifiers(parser, declare).type).type
    : { kind: "typeof", of: parser.expression() };
  parser.cursor.expect(")");
  return type;
}

function parseTagged(parser: Parser, keyword: string, declare: Declare): Type {
  const { cursor, scope } = parser;
  const name = cursor.at("{") ? "" : cursor.expectName(`the name of the ${keyword}`).text;
  if (keyword === "enum") return parseEnumerators(parser);
  const found = cursor.at("{") ? scope.tags.get(name) : scope.findTag(name);
  const type: StructType =
    found?.kind === "struct" && !(found.fields && cursor.at("{")) ? found : { kind: "struct", name };
  if (name) scope.tags.set(name, type);
  if (cursor.accept("{")) {
    const fields = parseFields(parser, declare);
    if (type.fields) refuse("type", `struct ${name} is defined inside itself`, cursor.peek(-1).span);
    type.fields = fields;
    type.weight = fields.reduce((sum, field) => sum + weightOf(field.type), 1);
  }
  if (keyword === "struct") return type;
  return { kind: "unsupported", message: "unions are not supported; use a struct or separate variables" };
}

function parseFields(parser: Parser, declare: Declare): Field[] {
  const { cursor } = parser;
  const fields: Field[] = [];
  while (!cursor.accept("}")) {
    if (!startsType(parser)) refuseUnknownType(parser);
    if (!startsType(parser)) cursor.fail("a field or '}'");
    const { type } = parseSpecifiers(parser, declare);
    const declared = cursor.list((): Field => {
      const field = declare(type);
      const held = elementOf(field.type);
      if (held.kind === "struct" && !held.fields) {
        refuse(
          "type",
          `struct ${held.name} is not defined yet, so ${field.name} can only be a pointer to it`,
          field.span,
        );
      }
      if (!cursor.accept(":")) return field;
      parser.expression("?");
      return { ...field, type: { kind: "unsupported", message: "bit-fields are not supported; use whole integers" } };
    });
    fields.push(...declared);
    semicolon(parser);
  }
  return fields;
}

function parseEnumerators({ cursor, scope, expression }: Parser): Type {
  if (!cursor.accept("{")) return INT;
  let after: Expression | undefined;
  for (let places = 0; !cursor.accept("}"); places++) {
    const { text } = cursor.expectName("the name of a constant");
    if (cursor.accept("=")) [after, places] = [expression("?"), 0];
    scope.names.set(text, { kind: "enumerator", after, places });
    if (!cursor.at("}")) cursor.expect(",");
  }
  return INT;
}
