import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { parseArguments, parseExpression, parsePrimary, parseTypePrefix } from "./expressions.ts";
import type { Scanner } from "./scanner.ts";
import type { Argument, Expression, Simple } from "./tree.ts";

const FILE_VERBS = ["write", "open", "close", "inquire", "rewind", "backspace", "end file", "flush"];

const UNSUPPORTED = new Map([
  ["entry", "ENTRY is not supported; make each entry a procedure of its own"],
  ["assign", "ASSIGN is not supported; use a computed GO TO"],
  ["sync", "coarrays are not supported; give Haloscope the serial program"],
  ["enum", "ENUM is not supported; declare integer PARAMETERs"],
]);

/** Whether the statement assigns, whatever keyword it seems to start with. */
export function atAssignment(scanner: Scanner): boolean {
  if (scanner.peek().kind !== "name") return false;
  let ahead = 1;
  while (scanner.at("(", ahead) || scanner.at("%", ahead)) {
    ahead = scanner.at("%", ahead) ? ahead + 2 : scanner.pastParentheses(ahead);
  }
  const isLoop = ahead === 1 && scanner.peek().text.startsWith("do") && scanner.holds(",") && !scanner.holds("[");
  return (scanner.at("=", ahead) || scanner.at("=>", ahead)) && !isLoop;
}

export const parseLabel = (scanner: Scanner): number => scanner.digits() ?? scanner.fail("a statement label");

/** An executable statement with none inside it. */
export function parseSimple(scanner: Scanner): Simple {
  const { span } = scanner.peek();
  return { ...parseAction(scanner, span), span: scanner.spanFrom(span) };
}

function parseAction(scanner: Scanner, span: Span): Simple {
  if (atAssignment(scanner)) {
    const target = parsePrimary(scanner);
    return { kind: scanner.next().text === "=" ? "assign" : "point", target, value: parseExpression(scanner), span };
  }
  if (scanner.keyword("call")) {
    const callee = parsePrimary(scanner);
    const [name, list] = callee.kind === "applied" ? [callee.base, callee.arguments] : [callee, []];
    if (name.kind === "name") return { kind: "call", name, arguments: list, span };
    return name.kind === "unsupported" ? name : scanner.fail("the name of a subroutine");
  }
  if (scanner.keyword("go to")) return parseGoto(scanner, span);
  if (scanner.keyword("print")) return parseShortTransfer(scanner, "write", span);
  if (scanner.keyword("read")) {
    return scanner.at("(") ? parseTransfer(scanner, "read", span) : parseShortTransfer(scanner, "read", span);
  }
  const verb = scanner.oneOf(FILE_VERBS);
  if (verb) return parseTransfer(scanner, verb, span);
  const kind = scanner.oneOf(["allocate", "deallocate", "nullify", "exit", "cycle", "continue", "return"] as const);
  if (kind === "allocate" || kind === "deallocate" || kind === "nullify") {
    scanner.position++;
    const typed = parseTypePrefix(scanner);
    if (typed) return skip(scanner, "ALLOCATE with a type is not supported; leave the type out", span);
    scanner.position--;
    return { kind, arguments: parseArguments(scanner), span };
  }
  if (kind === "exit" || kind === "cycle") return { kind, construct: scanner.done ? undefined : scanner.name(), span };
  if (kind === "return" && !scanner.done) {
    return skip(scanner, "alternate returns are not supported; return a status and test it", span);
  }
  if (kind) return { kind, span };
  const stop = scanner.oneOf(["stop", "error stop", "pause"]);
  if (stop === "pause") return skip(scanner, "PAUSE is not supported; leave it out", span);
  if (stop)
    return { kind: "stop", error: stop !== "stop", code: scanner.done ? undefined : parseExpression(scanner), span };
  const message = UNSUPPORTED.get(scanner.oneOf([...UNSUPPORTED.keys()]) ?? "");
  if (message) return skip(scanner, message, span);
  if (scanner.keyword("format"))
    refuse("syntax", "a FORMAT needs a label before it and parentheses round its list", span);
  if (scanner.oneOf(["subroutine", "function", "program", "module"]))
    refuse("syntax", "an END or a CONTAINS is missing before this line", span);
  // An assignment with a fault on its left side is best explained by reading that side.
  if (scanner.at("(", 1) && scanner.rest.includes("=")) {
    parsePrimary(scanner);
    scanner.expect("=");
  }
  return scanner.fail("a statement");
}

export function skip(scanner: Scanner, message: string, span: Span): Simple {
  while (!scanner.done) scanner.next();
  return { kind: "unsupported", message, span };
}

function parseGoto(scanner: Scanner, span: Span): Simple {
  if (scanner.peek().kind === "name")
    return skip(scanner, "the assigned GO TO is not supported; use a computed one", span);
  if (!scanner.at("(")) return { kind: "goto", label: parseLabel(scanner), span };
  const labels = scanner.enclosed("(", ")", () => parseLabel(scanner));
  scanner.accept(",");
  return { kind: "computedGoto", labels, selector: parseExpression(scanner), span };
}

const parseItems = (scanner: Scanner): Expression[] =>
  scanner.done ? [] : scanner.list(() => parseExpression(scanner));

function parseTransfer(scanner: Scanner, verb: string, span: Span): Simple {
  const controls: Argument[] = scanner.at("(") ? parseArguments(scanner) : [{ value: parseExpression(scanner) }];
  scanner.accept(",");
  return { kind: "io", verb, controls, items: parseItems(scanner), span };
}

/** `PRINT format, items` and `READ format, items`. */
function parseShortTransfer(scanner: Scanner, verb: string, span: Span): Simple {
  const star: Expression = { kind: "star", span };
  const format = scanner.accept("*") ? star : parseExpression(scanner);
  if (!scanner.done) scanner.expect(",");
  return { kind: "io", verb, controls: [{ value: star }, { value: format }], items: parseItems(scanner), span };
}
