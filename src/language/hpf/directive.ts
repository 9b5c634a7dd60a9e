import { refuse, type Span } from "../../ir/diagnostic.ts";
import type { Format } from "../../ir/program.ts";
import type { Cursor } from "../syntax/cursor.ts";
import type { Token } from "../syntax/token.ts";
import { parseFormula, type Formula } from "./formula.ts";

/** One entry between the parentheses after a name: `*`, a formula, or a triplet with any of its parts left out. */
export type Entry =
  | { readonly kind: "star" }
  | { readonly kind: "formula"; readonly formula: Formula; readonly name?: string }
  | { readonly kind: "triplet"; readonly first?: Formula; readonly last?: Formula; readonly step?: Formula };

export interface FormatSyntax {
  readonly kind: Format["kind"];
  readonly size?: Formula;
}

export type Attribute =
  /** PROCESSORS has no shape where it is a scalar or depends on the number of processors. */
  | { readonly kind: "processors" | "template"; readonly shape?: readonly Entry[] }
  | { readonly kind: "distribute"; readonly formats?: readonly FormatSyntax[]; readonly onto?: Token }
  | {
      readonly kind: "align";
      readonly source?: readonly Entry[];
      readonly target: Token;
      readonly subscripts?: readonly Entry[];
    };

/** What a directive says of one name. */
export type Fact = Attribute & { readonly name: Token; readonly span: Span };

export type FactOf<Kind> = Fact & { readonly kind: Kind };

const KEYWORDS = ["processors", "template", "distribute", "align", "dimension", "dynamic", "inherit"];

const REMAPPING = /^re(?=align$|distribute$)/i;

export const startsMapping = (cursor: Cursor): boolean => KEYWORDS.includes(cursor.peek().text.toLowerCase());

/** Whether the directive is REALIGN or REDISTRIBUTE, which take effect where they stand. */
export const startsRemapping = (cursor: Cursor): boolean => REMAPPING.test(cursor.peek().text);

/** Reads a mapping directive, as a statement (`ALIGN a(i) WITH t(i)`) or as attributes before a `::`. */
export function parseDirective(cursor: Cursor): Fact[] {
  const start = cursor.peek().span;
  const facts = hasDoubleColon(cursor) ? attributeForm(cursor) : statementForm(cursor);
  cursor.expectEnd();
  const span = cursor.spanFrom(start);
  return facts.map((fact) => ({ ...fact, span }));
}

type Named = Attribute & { readonly name: Token };

function attributeForm(cursor: Cursor): Named[] {
  let dimension: Entry[] | undefined;
  const attributes = cursor
    .list((): Attribute[] => {
      const kind = keyword(cursor, KEYWORDS);
      if (kind === "processors" || kind === "template") return [{ kind }];
      if (kind === "distribute") return distribution(cursor);
      if (kind === "align") return [{ kind, source: entries(cursor), ...alignTarget(cursor) }];
      if (kind === "dimension") dimension = entries(cursor);
      return [];
    })
    .flat();
  if (!cursor.accept("::")) for (const colon of "::") cursor.expect(colon);
  return entities(cursor).flatMap(({ name, list }) =>
    attributes.map((attribute): Named => {
      if (attribute.kind === "align") return { ...attribute, name, source: attribute.source ?? list };
      return attribute.kind === "distribute"
        ? { ...attribute, name }
        : { ...attribute, name, shape: list ?? dimension };
    }),
  );
}

function statementForm(cursor: Cursor): Named[] {
  const kind = keyword(cursor, KEYWORDS);
  if (kind === "distribute") {
    const named = cursor.list(() => {
      const name = cursor.expectName();
      return distribution(cursor).map((attribute) => ({ ...attribute, name }));
    });
    const last = named.flat().at(-1);
    return named
      .flat()
      .map((fact) => ({ ...fact, formats: fact.formats ?? last?.formats, onto: fact.onto ?? last?.onto }));
  }
  const listed = entities(cursor);
  if (kind === "processors" || kind === "template")
    return listed.map(({ name, list }) => ({ kind, name, shape: list }));
  if (kind !== "align") return [];
  const target = alignTarget(cursor);
  return listed.map(({ name, list }) => ({ kind, name, source: list, ...target }));
}

/** A star before the formats or the arrangement only asserts what a dummy's argument is like. */
function distribution(cursor: Cursor): (Attribute & { kind: "distribute" })[] {
  const inherited = cursor.accept("*");
  const formats = bracketed(cursor, () => parseFormat(cursor));
  let onto: Token | undefined;
  if (cursor.peek().text.toLowerCase() === "onto") {
    cursor.next();
    if (!cursor.accept("*") || cursor.peek().kind === "name") onto = cursor.expectName("the name of the processors");
  }
  return inherited && !formats ? [] : [{ kind: "distribute", formats, onto }];
}

export function parseFormat(cursor: Cursor): FormatSyntax {
  if (cursor.accept("*") || cursor.accept(":")) return { kind: "collapsed" };
  const kind = keyword(cursor, ["block", "cyclic", "*"]) === "block" ? "block" : "cyclic";
  if (!cursor.accept("(")) return { kind };
  const size = parseFormula(cursor);
  cursor.expect(")");
  return { kind, size };
}

function alignTarget(cursor: Cursor): { target: Token; subscripts?: Entry[] } {
  keyword(cursor, ["with"]);
  cursor.accept("*");
  return { target: cursor.expectName(), subscripts: entries(cursor) };
}

function entities(cursor: Cursor): { name: Token; list?: Entry[] }[] {
  return cursor.list(() => ({ name: cursor.expectName(), list: entries(cursor) }));
}

function entries(cursor: Cursor): Entry[] | undefined {
  const start = cursor.position;
  const list = bracketed(cursor, () => entry(cursor));
  for (let i = start - cursor.position; i < 0; i++) {
    if (cursor.peek(i).text.toLowerCase() === "number_of_processors") return undefined;
  }
  return list;
}

function entry(cursor: Cursor): Entry {
  if (cursor.accept("*")) return { kind: "star" };
  const part = (): Formula | undefined =>
    [":", ",", ")", "]"].some((end) => cursor.at(end)) ? undefined : parseFormula(cursor);
  const [start, { kind, text }] = [cursor.position, cursor.peek()];
  const first = cursor.at(":") ? undefined : parseFormula(cursor);
  if (first && !cursor.at(":")) {
    return {
      kind: "formula",
      formula: first,
      name: kind === "name" && cursor.position === start + 1 ? text : undefined,
    };
  }
  cursor.expect(":");
  return { kind: "triplet", first, last: part(), step: cursor.accept(":") && part() };
}

/** `(a, b)`, or `[a][b]` as C would have it. */
export function bracketed<T>(cursor: Cursor, item: () => T): T[] | undefined {
  if (cursor.at("(")) return cursor.enclosed("(", ")", item);
  const items: T[] = [];
  while (cursor.at("[")) items.push(...cursor.enclosed("[", "]", item));
  return items.length > 0 ? items : undefined;
}

function keyword(cursor: Cursor, choices: readonly string[]): string {
  const { text, span, kind } = cursor.next();
  const word = text.toLowerCase().replace(REMAPPING, "");
  if (choices.includes(word)) return word;
  const found = kind === "end" ? text : `'${text}'`;
  return refuse(
    "directive",
    `expected ${choices.join(" or ").toUpperCase().replaceAll(" OR ", " or ")} but found ${found}`,
    span,
  );
}

function hasDoubleColon(cursor: Cursor): boolean {
  for (let ahead = 0, depth = 0; cursor.peek(ahead).kind !== "end"; ahead++) {
    if (cursor.at("(", ahead) || cursor.at("[", ahead)) depth++;
    else if (cursor.at(")", ahead) || cursor.at("]", ahead)) depth--;
    else if (depth === 0 && (cursor.at(":", ahead) || cursor.at("::", ahead))) return true;
  }
  return false;
}
