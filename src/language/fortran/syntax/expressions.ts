import { joinSpans } from "../../../ir/diagnostic.ts";
import { expressionParser, type Level } from "../../syntax/expression.ts";
import type { Scanner } from "./scanner.ts";
import type { Argument, Control, Expression, TypeSyntax } from "./tree.ts";

export const NO_COMPLEX = "COMPLEX is not supported; keep the real and imaginary parts in two REAL variables";

const LEVELS: readonly Level[] = [
  { operators: [".eqv.", ".neqv.", ".xor."], form: "left" },
  { operators: [".or."], form: "left" },
  { operators: [".and."], form: "left" },
  { operators: [".not."], form: "prefix" },
  { operators: ["==", "/=", "<", "<=", ">", ">=", ".eq.", ".ne.", ".lt.", ".le.", ".gt.", ".ge."], form: "none" },
  { operators: ["//"], form: "left" },
  { operators: ["+", "-"], form: "left" },
  { operators: ["+", "-"], form: "prefix" },
  { operators: ["*", "/"], form: "left" },
  { operators: ["**"], form: "right" },
];

export function parseExpression(scanner: Scanner): Expression {
  return expressionParser<Expression>(scanner, {
    levels: LEVELS,
    primary: () => parsePrimary(scanner),
    prefix: ({ text, span }, operand) => ({ kind: "unary", operator: text, operand, span: scanner.spanFrom(span) }),
    infix(operator, left, readRight) {
      const right = readRight();
      return { kind: "binary", operator: operator.text, left, right, span: joinSpans(left.span, right.span) };
    },
  })();
}

/** A literal, something in brackets, or a name with its subscripts. */
export function parsePrimary(scanner: Scanner): Expression {
  const { kind, text, span } = scanner.peek();
  if (kind === "number") return { kind, text: scanner.next().text, span };
  if (scanner.accept(".true.") || scanner.accept(".false.")) return { kind: "logical", value: text === ".true.", span };
  if (scanner.at("[") || (scanner.at("(") && scanner.at("/", 1))) return parseConstructor(scanner);
  if (scanner.at("(")) return parseParenthesized(scanner);
  let base: Expression =
    kind === "string"
      ? { kind, text: scanner.next().text.slice(1, -1).replaceAll(text[0].repeat(2), text[0]), span }
      : scanner.name("an expression");
  let [outer, depth]: [readonly Argument[], number] = [[], 0];
  while (base.kind === "name" && scanner.at("%", scanner.at("(") ? scanner.pastParentheses(0) : 0)) {
    if (scanner.at("(")) outer = [...parseArguments(scanner).map((subscript) => ({ ...subscript, depth })), ...outer];
    scanner.next();
    base = {
      kind: "name",
      text: `${base.text}%${scanner.name("the name of a component").text}`,
      span: scanner.spanFrom(span),
    };
    depth++;
  }
  if (depth > 0 && (outer.length > 0 || scanner.at("("))) {
    const own = scanner.at("(") ? parseArguments(scanner).map((subscript) => ({ ...subscript, depth })) : [];
    base = { kind: "applied", base, arguments: [...own, ...outer], span: scanner.spanFrom(span) };
  }
  while (scanner.at("("))
    base = { kind: "applied", base, arguments: parseArguments(scanner), span: scanner.spanFrom(span) };
  return base;
}

export function parseArguments(scanner: Scanner): Argument[] {
  return scanner.enclosed("(", ")", () => {
    const keyword = atControl(scanner) ? scanner.next().text : undefined;
    if (keyword) scanner.next();
    return { keyword, value: parseSubscript(scanner) };
  });
}

/** An expression, a star or a range. */
function parseSubscript(scanner: Scanner): Expression {
  const { span } = scanner.peek();
  const part = (): Expression | undefined => {
    if (scanner.at(":") || scanner.at(",") || scanner.at(")")) return undefined;
    if (!scanner.accept("*")) return parseExpression(scanner);
    if (scanner.digits() === undefined) return { kind: "star", span: scanner.peek(-1).span };
    const message = "alternate returns are not supported; return a status and test it";
    return { kind: "unsupported", message, span: scanner.spanFrom(span) };
  };
  const first = part();
  if (!scanner.accept(":")) return first ?? scanner.fail("an expression");
  return { kind: "range", first, last: part(), step: scanner.accept(":") && part(), span: scanner.spanFrom(span) };
}

export const atControl = (scanner: Scanner): boolean => scanner.peek().kind === "name" && scanner.at("=", 1);

export function parseControl(scanner: Scanner, separator: "," | ":"): Control {
  const index = scanner.name("the loop's index");
  scanner.expect("=");
  const first = parseExpression(scanner);
  scanner.expect(separator);
  return { index, first, last: parseExpression(scanner), step: scanner.accept(separator) && parseExpression(scanner) };
}

function parseParenthesized(scanner: Scanner): Expression {
  const start = scanner.expect("(").span;
  const items = [parseExpression(scanner)];
  let control: Control | undefined;
  while (!control && scanner.accept(",")) {
    if (atControl(scanner)) control = parseControl(scanner, ",");
    else items.push(parseExpression(scanner));
  }
  if (!control && items.length > 2) scanner.fail("', index = first, last'");
  scanner.expect(")");
  const span = scanner.spanFrom(start);
  if (control) return { kind: "impliedDo", items, control, span };
  return items.length === 1
    ? { kind: "parenthesized", inner: items[0], span }
    : { kind: "unsupported", message: NO_COMPLEX, span };
}

function parseConstructor(scanner: Scanner): Expression {
  const { text, span } = scanner.next();
  if (text === "(") scanner.next();
  const close = text === "(" ? "/)" : "]";
  const type = parseTypePrefix(scanner);
  const items = scanner.at(close) ? [] : scanner.list(() => parseExpression(scanner));
  scanner.expect(close);
  return { kind: "constructor", type, items, span: scanner.spanFrom(span) };
}

/** The `integer ::` that may open a constructor or the header of a FORALL. */
export function parseTypePrefix(scanner: Scanner): TypeSyntax | undefined {
  const past = scanner.at("(", 1) ? scanner.pastParentheses(1) : scanner.at("precision", 1) ? 2 : 1;
  if (!scanner.at(":", past) || !scanner.at(":", past + 1)) return undefined;
  const type = parseType(scanner);
  scanner.acceptDoubleColon();
  return type;
}

const TYPES = [
  "integer",
  "real",
  "logical",
  "character",
  "complex",
  "double precision",
  "double complex",
  "byte",
] as const;

/** In an IMPLICIT statement the last parentheses hold letters, so `selector` tells whether any may belong to the type. */
export function parseType(scanner: Scanner, selector = (): boolean => true): TypeSyntax | undefined {
  const start = scanner.peek().span;
  if ((scanner.at("type") || scanner.at("class")) && scanner.at("(", 1)) {
    scanner.next();
    const [name] = scanner.enclosed("(", ")", () =>
      scanner.accept("*") ? undefined : scanner.name("the name of a type"),
    );
    return { base: "derived", name, span: scanner.spanFrom(start) };
  }
  const base = scanner.oneOf(TYPES);
  const literal = (text: string): Expression => ({ kind: "number", text, span: start });
  if (!base) return undefined;
  if (base === "double complex") return { base: "complex", span: start };
  if (base === "double precision") return { base: "real", kind: literal("8"), span: start };
  if (base === "byte") return { base: "integer", kind: literal("1"), span: start };
  const [first, second] = base === "character" ? ["len", "kind"] : ["kind"];
  const given = new Map<string | undefined, Expression>();
  if (scanner.at("*")) given.set(first, parseLength(scanner));
  else if (scanner.at("(") && selector()) {
    parseArguments(scanner).forEach(({ keyword, value }, i) => given.set(keyword ?? (i === 0 ? first : second), value));
  }
  return { base, kind: given.get("kind"), length: given.get("len"), span: scanner.spanFrom(start) };
}

/** `*8`, `*(n)` or `*(*)`. */
export function parseLength(scanner: Scanner): Expression {
  const { span } = scanner.expect("*");
  const digits = scanner.digits();
  if (digits !== undefined) return { kind: "number", text: String(digits), span: scanner.spanFrom(span) };
  scanner.expect("(");
  const length = parseSubscript(scanner);
  scanner.expect(")");
  return length;
}
