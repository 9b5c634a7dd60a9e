import { parseArguments, parseLength, parseExpression, parsePrimary, parseType } from "./expressions.ts";
import type { Scanner } from "./scanner.ts";
import type { Data, Declaration, Entity, Expression, Header, Name, TypeSyntax } from "./tree.ts";

const ATTRIBUTES = [
  "dimension",
  "parameter",
  "allocatable",
  "pointer",
  "target",
  "save",
  "external",
  "intrinsic",
  "intent",
  "optional",
  "value",
  "public",
  "private",
  "protected",
  "volatile",
  "contiguous",
  "bind",
];

/** What a specification statement declares, or undefined if the statement is none. */
export function parseDeclarations(scanner: Scanner): Declaration[] | undefined {
  if (scanner.keyword("implicit")) return parseImplicit(scanner);
  if (scanner.keyword("use")) return [parseUse(scanner)];
  if (scanner.keyword("data")) return untilEnd(scanner, () => [parseData(scanner)]);
  if (scanner.keyword("common")) return untilEnd(scanner, () => parseCommon(scanner));
  if (scanner.keyword("equivalence")) {
    return scanner.list(() => ({ kind: "equivalence", objects: valuesOf(scanner) }));
  }
  if (scanner.keyword("import") || scanner.keyword("namelist")) {
    while (!scanner.done) scanner.next();
    return [];
  }
  const type = parseType(scanner);
  const isProcedure = !type && scanner.keyword("procedure");

  if (!type && !isProcedure) return parseAttributeStatement(scanner);
  const [like] = isProcedure ? scanner.enclosed("(", ")", () => parseType(scanner) ?? scanner.name()) : [];
  const shared = {
    ...(like && "text" in like ? { interface: like } : { type: type ?? like }),
    attributes: isProcedure ? ["external"] : [],
    dimensions: undefined as Entity["dimensions"],
  };
  const hasAttributes = scanner.holds(":", ":");
  while (scanner.accept(",") && hasAttributes) {
    const attribute = scanner.oneOf(ATTRIBUTES) ?? scanner.fail("an attribute such as DIMENSION or PARAMETER");
    if (attribute === "dimension") shared.dimensions = valuesOf(scanner);
    else shared.attributes.push(withIntent(scanner, attribute));
  }
  scanner.acceptDoubleColon();
  return scanner.list(() => parseEntity(scanner, shared)).flat();
}

function withIntent(scanner: Scanner, attribute: string): string {
  if (attribute !== "intent" && attribute !== "bind") return attribute;
  const inside = /^\(([^)]*)\)/.exec(scanner.rest)?.[1].replaceAll(" ", "") ?? scanner.fail("'('");
  scanner.position += scanner.pastParentheses(0);
  return `${attribute}(${inside})`;
}

function parseAttributeStatement(scanner: Scanner): Declaration[] | undefined {
  const attribute = scanner.oneOf(ATTRIBUTES);
  if (!attribute) return undefined;
  if (scanner.done) return [{ kind: "default", attribute }];
  const shared = { attributes: [withIntent(scanner, attribute)] };
  if (attribute === "parameter") return scanner.enclosed("(", ")", () => parseEntity(scanner, shared)).flat();
  scanner.acceptDoubleColon();
  // A COMMON block is always saved.
  return scanner.list(() => (parseBlockName(scanner) === undefined ? parseEntity(scanner, shared) : [])).flat();
}

function parseEntity(scanner: Scanner, shared: Omit<Entity, "name">): Declaration[] {
  const name = scanner.name();
  let { type, dimensions, initial } = shared;
  for (let more = true; more;) {
    if (scanner.at("(")) dimensions = valuesOf(scanner);
    else if (type && scanner.at("*"))
      type = { ...type, [type.base === "character" ? "length" : "kind"]: parseLength(scanner) };
    else more = false;
  }
  if (scanner.accept("=")) initial = parseExpression(scanner);
  else if (scanner.accept("=>")) parseExpression(scanner); // null(), which every pointer starts as
  const entity: Declaration = { kind: "entity", entity: { ...shared, name, type, dimensions, initial } };
  if (!type || !scanner.at("/")) return [entity];
  return [entity, { kind: "data", objects: [name], values: parseValues(scanner), span: name.span }];
}

const valuesOf = (scanner: Scanner): Expression[] => parseArguments(scanner).map(({ value }) => value);

/** Groups up to the end of the statement, between which commas are optional. */
function untilEnd(scanner: Scanner, group: () => Declaration[]): Declaration[] {
  const declarations = group();
  while (scanner.accept(",") || !scanner.done) declarations.push(...group());
  return declarations;
}

function parseBlockName(scanner: Scanner): string | undefined {
  if (scanner.accept("//")) return "";
  if (!scanner.accept("/")) return undefined;
  const name = scanner.at("/") ? "" : scanner.name().text;
  scanner.expect("/");
  return name;
}

function parseCommon(scanner: Scanner): Declaration[] {
  const shared = { attributes: [], common: parseBlockName(scanner) ?? "" };
  const members = parseEntity(scanner, shared);
  while (scanner.peek(1).kind === "name" && scanner.accept(",")) members.push(...parseEntity(scanner, shared));
  return members;
}

function parseData(scanner: Scanner): Data {
  const { span } = scanner.peek();
  const objects = scanner.list(() => parsePrimary(scanner));
  return { kind: "data", objects, values: parseValues(scanner), span: scanner.spanFrom(span) };
}

function parseValues(scanner: Scanner): Data["values"] {
  const signed = (): Expression => {
    const sign = scanner.accept("-") ?? scanner.accept("+");
    const operand = parsePrimary(scanner);
    return sign ? { kind: "unary", operator: sign.text, operand, span: scanner.spanFrom(sign.span) } : operand;
  };
  return scanner.enclosed("/", "/", () => {
    const first = signed();
    return scanner.accept("*") ? { repeat: first, value: signed() } : { value: first };
  });
}

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

function parseImplicit(scanner: Scanner): Declaration[] {
  if (scanner.keyword("none")) {
    if (scanner.at("(")) parseArguments(scanner);
    return [{ kind: "implicit", letters: ALPHABET }];
  }
  const letter = (): number =>
    /^[a-z]$/.test(scanner.peek().text) ? ALPHABET.indexOf(scanner.next().text) : scanner.fail("a letter");
  return scanner.list(() => {
    const type =
      parseType(scanner, () => scanner.at("(", scanner.pastParentheses(0))) ?? scanner.fail("a type or NONE");
    const ranges = scanner.enclosed("(", ")", () => {
      const first = letter();
      return ALPHABET.slice(first, (scanner.accept("-") ? letter() : first) + 1);
    });
    return { kind: "implicit", letters: ranges.join(""), type };
  });
}

function parseUse(scanner: Scanner): Declaration {
  if (scanner.accept(",")) scanner.name("INTRINSIC");
  scanner.acceptDoubleColon();
  const module = scanner.name("the name of a module");
  const only = Boolean(scanner.accept(",")) && scanner.at("only") && scanner.at(":", 1);
  if (only) scanner.position += 2;
  const rename = (): { local: Name; remote: Name } => {
    const local = scanner.name();
    return { local, remote: scanner.accept("=>") ? scanner.name() : local };
  };
  return { kind: "use", module, only, names: scanner.done ? [] : scanner.list(rename), span: module.span };
}

const PREFIXES = ["recursive", "pure", "impure", "elemental", "extrinsic"];

/** The first line of a program unit, or undefined if the statement is none. */
export function parseHeader(scanner: Scanner): Header | undefined {
  const start = scanner.peek().span;
  const prefixes: string[] = [];
  let type: TypeSyntax | undefined;
  for (let more = true; more;) {
    const prefix = scanner.oneOf(PREFIXES);
    if (prefix === "extrinsic") parseArguments(scanner);
    if (prefix) prefixes.push(prefix);
    else more = !type && (type = parseType(scanner)) !== undefined;
  }
  const kind = scanner.oneOf(
    type ? ["function" as const] : (["function", "subroutine", "program", "module", "block data"] as const),
  );
  if (!kind || (kind === "function" && !scanner.at("(", 1))) return undefined;
  const name: Name = kind === "block data" && scanner.done ? { kind: "name", text: "", span: start } : scanner.name();
  const dummy = (): Name =>
    scanner.at("*") ? { ...scanner.next(), kind: "name" } : scanner.name("the name of an argument");
  const dummies = scanner.at("(") ? scanner.enclosed("(", ")", dummy) : [];
  let result: Name | undefined;
  for (let suffix; (suffix = scanner.oneOf(["result", "bind"]));) {
    if (suffix === "result") [result] = scanner.enclosed("(", ")", () => scanner.name());
    else parseArguments(scanner);
  }
  scanner.expectEnd();
  return { kind, name, dummies, prefixes, type, result, span: scanner.spanFrom(start) };
}
