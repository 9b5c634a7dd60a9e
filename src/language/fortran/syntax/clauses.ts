import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { startsRemapping } from "../../hpf/directive.ts";
import { parseDeclarations } from "./declarations.ts";
import { atControl, parseArguments, parseControl, parseExpression, parseTypePrefix } from "./expressions.ts";
import type { Line } from "./lines.ts";
import { Scanner } from "./scanner.ts";
import { atAssignment, parseLabel, parseSimple, skip } from "./simple.ts";
import type { Control, Declaration, Expression, Head, Name, Space, Statement } from "./tree.ts";

/** What one line says, before the lines are nested. */
export type Clause =
  | { readonly kind: "statement"; readonly statement: Statement }
  | { readonly kind: "declarations"; readonly declarations: readonly Declaration[] }
  | Opening
  /** ELSE IF, ELSE, ELSEWHERE and CASE. */
  | { readonly kind: "branch"; readonly of: "if" | "where" | "select"; readonly tests: readonly Expression[] }
  /** `of` is empty for a bare END. */
  | { readonly kind: "end"; readonly of: string; readonly name?: Name }
  | { readonly kind: "interface"; readonly name?: Name }
  | { readonly kind: "type"; readonly name: Name; readonly attributes: readonly string[] }
  | { readonly kind: "contains" };

export interface Opening {
  readonly kind: "opening";
  readonly head: Head;
  readonly name?: string;
  readonly tests?: readonly Expression[];
  /** The label of a DO's last statement. */
  readonly terminal?: number;
}

const NOTHING: Clause = { kind: "declarations", declarations: [] };
const ENDS = ["do", "if", "select", "where", "forall", "block data", "block", "associate", "interface", "type"];
export const UNIT_ENDS = ["program", "subroutine", "function", "module", "block data"];

export function labelOf(line: Line): { label?: number; from: number } {
  const digits = line.kind === "statement" ? /^\s*\d+\s/.exec(line.text)?.[0] : undefined;
  return digits ? { label: Number(digits), from: digits.length } : { from: 0 };
}

export function parseClause(line: Line): Clause {
  if (line.kind === "hpf") {
    const cursor = new Scanner(line);
    if (startsRemapping(cursor)) return { kind: "statement", statement: { kind: "remap", cursor, span: line.span } };
    return { kind: "declarations", declarations: [{ kind: "directive", cursor }] };
  }
  if (line.kind === "pragma") {
    const word = line.text.replace(/\s/g, "").toLowerCase();
    if (word !== "scop" && word !== "endscop") return NOTHING;
    return { kind: "statement", statement: { kind: "measure", on: word === "scop", span: line.span } };
  }
  const { label, from } = labelOf(line);
  const text = /^\s*format\s*(\(.*\))\s*$/is.exec(line.text.slice(from))?.[1];
  if (text && label !== undefined) return { kind: "declarations", declarations: [{ kind: "format", label, text }] };
  const scanner = new Scanner(line, from);
  const clause = parseStatement(scanner);
  scanner.expectEnd();
  return clause;
}

/** What a line that could not be read most likely is, so that the lines round it still pair off. */
export function guessClause(line: Line): Clause {
  const text = line.text
    .slice(labelOf(line).from)
    .trim()
    .toLowerCase()
    .replace(/^\w+\s*:(?!:)\s*/, "");
  const loop = /^do\b\s*(\d+)?/.exec(text);
  if (loop) return { kind: "opening", head: { kind: "do" }, terminal: loop[1] ? Number(loop[1]) : undefined };
  if (/^if\b.*\bthen$/.test(text)) return { kind: "opening", head: { kind: "if" } };
  const end = /^end\s*(do|if)?\b/.exec(text);
  return end ? { kind: "end", of: end[1] ?? "" } : NOTHING;
}

function parseStatement(scanner: Scanner): Clause {
  if (atAssignment(scanner)) return { kind: "statement", statement: parseSimple(scanner) };
  if (scanner.peek().kind === "name" && scanner.at(":", 1) && !scanner.at(":", 2)) {
    const name = scanner.next().text;
    scanner.next();
    const opening = parseOpening(scanner);
    return opening?.kind === "opening" ? { ...opening, name } : scanner.fail("DO, IF or another construct");
  }
  const divider = parseDivider(scanner);
  if (divider) return divider;
  const declarations = parseDeclarations(scanner);
  if (declarations) return { kind: "declarations", declarations };
  return parseOpening(scanner) ?? { kind: "statement", statement: parseSimple(scanner) };
}

function parseDivider(scanner: Scanner): Clause | undefined {
  const optionalName = (): Name | undefined => (scanner.done ? undefined : scanner.name());
  const branch = (of: "if" | "where" | "select", tests: Expression[]): Clause => {
    optionalName();
    return { kind: "branch", of, tests };
  };
  if (scanner.rest.startsWith("end") && !/^end\s*file/.test(scanner.rest)) {
    const of = [...ENDS, ...UNIT_ENDS].find((what) => scanner.keyword(`end ${what}`));
    if (of === "interface") skip(scanner, "", scanner.peek().span);
    if (of || scanner.keyword("end")) return { kind: "end", of: of ?? "", name: of ? optionalName() : undefined };
  }
  if (scanner.keyword("else if")) {
    const condition = parseCondition(scanner);
    return scanner.keyword("then") ? branch("if", [condition]) : scanner.fail("THEN");
  }
  if (scanner.keyword("else where")) return branch("where", scanner.at("(") ? [parseCondition(scanner)] : []);
  if (scanner.keyword("else")) return branch("if", []);
  if (scanner.keyword("case default")) return branch("select", []);
  if (scanner.keyword("case"))
    return branch(
      "select",
      parseArguments(scanner).map(({ value }) => value),
    );
  if (scanner.keyword("contains")) return { kind: "contains" };
  if (scanner.keyword("interface") || scanner.keyword("abstract interface")) {
    const name = optionalName();
    if (!scanner.done)
      refuse("unsupported", "defined operators are not supported; call the function by name", name?.span);
    return { kind: "interface", name };
  }
  if (scanner.at("(", 1) || !scanner.keyword("type")) return undefined;
  const attributes: string[] = [];
  while (scanner.accept(",")) {
    attributes.push(scanner.name().text);
    if (scanner.at("(")) parseArguments(scanner);
  }
  scanner.acceptDoubleColon();
  return { kind: "type", name: scanner.name("the name of the type"), attributes };
}

function parseCondition(scanner: Scanner): Expression {
  scanner.expect("(");
  const condition = parseExpression(scanner);
  scanner.expect(")");
  return condition;
}

/** The first line of a construct, or a whole IF, WHERE or FORALL statement. */
function parseOpening(scanner: Scanner): Clause | undefined {
  const start = scanner.peek().span;
  const kind = scanner.oneOf(["do", "if", "where", "forall", "select case", "block", "associate"] as const);
  switch (kind) {
    case "do":
      return parseDo(scanner);
    case "if":
      return parseIf(scanner, start);
    case "where":
      return withAction(scanner, { kind: "opening", head: { kind }, tests: [parseCondition(scanner)] }, start);
    case "forall":
      return withAction(scanner, { kind: "opening", head: { kind, space: parseSpace(scanner) } }, start);
    case "select case":
      return { kind: "opening", head: { kind: "select", selector: parseCondition(scanner) } };
    case "block":
      return { kind: "opening", head: { kind } };
    case "associate": {
      const associations = scanner.enclosed("(", ")", () => {
        const keyword = scanner.name().text;
        scanner.expect("=>");
        return { keyword, value: parseExpression(scanner) };
      });
      return { kind: "opening", head: { kind, associations } };
    }
    default:
      return undefined;
  }
}

function parseIf(scanner: Scanner, start: Span): Clause {
  const condition = parseCondition(scanner);
  if (scanner.peek().kind === "number") {
    const labels = scanner.list(() => parseLabel(scanner));
    if (labels.length !== 3) scanner.fail("three labels");
    return {
      kind: "statement",
      statement: { kind: "arithmeticIf", selector: condition, labels, span: scanner.spanFrom(start) },
    };
  }
  if (scanner.done) scanner.fail("THEN or a statement");
  if (scanner.peek(1).kind === "end") scanner.accept("then");
  return withAction(scanner, { kind: "opening", head: { kind: "if" }, tests: [condition] }, start);
}

/** If a statement follows on the same line, it is the construct's whole body. */
function withAction(scanner: Scanner, opening: Opening, start: Span): Clause {
  if (scanner.done) return opening;
  const span = scanner.spanFrom(start);
  const inner =
    atAssignment(scanner) || !/^(where|forall|if)\b/.test(scanner.rest)
      ? undefined
      : scanner.nested(() => parseOpening(scanner));
  if (inner && inner.kind !== "statement") scanner.fail("a statement");
  const branches = [{ tests: opening.tests ?? [], body: [inner?.statement ?? parseSimple(scanner)], span }];
  return { kind: "statement", statement: { ...opening.head, branches, declarations: [], span } };
}

function parseDo(scanner: Scanner): Opening {
  const terminal = scanner.digits();
  scanner.accept(",");
  const opening = (head: Head): Opening => ({ kind: "opening", head, terminal });
  if (scanner.done) return opening({ kind: "do" });
  if (!atControl(scanner) && scanner.keyword("while"))
    return opening({ kind: "do", condition: parseCondition(scanner) });
  if (!atControl(scanner) && scanner.keyword("concurrent")) return opening({ kind: "do", space: parseSpace(scanner) });
  return opening({ kind: "do", control: parseControl(scanner, ",") });
}

function parseSpace(scanner: Scanner): Space {
  scanner.expect("(");
  parseTypePrefix(scanner);
  const controls: Control[] = [parseControl(scanner, ":")];
  let mask: Expression | undefined;
  while (!mask && scanner.accept(",")) {
    if (atControl(scanner)) controls.push(parseControl(scanner, ":"));
    else mask = parseExpression(scanner);
  }
  scanner.expect(")");
  return { controls, mask };
}
