import { refuse, Refusal, type Diagnostic, type Span } from "../../../ir/diagnostic.ts";
import { guessClause, labelOf, parseClause, UNIT_ENDS, type Clause, type Opening } from "./clauses.ts";
import { parseHeader } from "./declarations.ts";
import type { Line } from "./lines.ts";
import { Scanner } from "./scanner.ts";
import { atAssignment } from "./simple.ts";
import type { Branch, Construct, Declaration, Entity, Header, Name, ProgramUnit, Statement } from "./tree.ts";
import { nodesIn } from "./walk.ts";

/** Keeps every recursive walk over a program well inside the JavaScript stack. */
const NESTING_LIMIT = 250;
const END_TYPE = /^\s*end\s*type/i;

/** Nests the lines of a file into program units. After an error it goes on at the next line. */
export function parseUnits(lines: readonly Line[], diagnostics: Diagnostic[]): ProgramUnit[] {
  const parser = new Parser(lines, diagnostics);
  const units: ProgramUnit[] = [];
  while (!parser.done) units.push(parser.unit(parser.header()));
  return units;
}

class Parser {
  private position = 0;
  private depth = 0;
  private readonly lines: readonly Line[];
  private readonly clauses: Clause[] = [];
  private readonly diagnostics: Diagnostic[];
  /** The constructs that the current line is in. */
  private readonly open: Opening[] = [];

  constructor(lines: readonly Line[], diagnostics: Diagnostic[]) {
    this.lines = lines;
    this.diagnostics = diagnostics;
  }

  get done(): boolean {
    return this.position >= this.lines.length;
  }

  /** Reads the current line if it starts a program unit. */
  header(): Header | undefined {
    const line = this.lines[this.position];
    if (this.done || line.kind !== "statement") return undefined;
    try {
      const scanner = new Scanner(line, labelOf(line).from);
      const header = atAssignment(scanner) ? undefined : parseHeader(scanner);
      if (header) this.position++;
      return header;
    } catch (error) {
      const kind = /\b(program|module|subroutine|function)\b/i.exec(line.text)?.[1].toLowerCase();
      if (!kind || !(error instanceof Refusal)) return undefined;
      this.diagnostics.push(...error.diagnostics);
      this.position++;
      return { ...nameless(line.span), kind: kind as Header["kind"] };
    }
  }

  unit(written: Header | undefined): ProgramUnit {
    const header = written ?? nameless(this.lines[this.position].span);
    const declarations: Declaration[] = [];
    const body = this.body(declarations);
    const contains: ProgramUnit[] = [];
    if (!this.done && this.clause().kind === "contains") {
      this.position++;
      for (let inner; (inner = this.header());) contains.push(this.nest(() => this.unit(inner)));
    }
    const end = this.done ? undefined : this.clause();
    if (end?.kind === "end") {
      this.pushLabel(body);
      this.checkEnd(end.of === "" || end.of === header.kind, header.kind, end.name, header.name.text);
    } else if (written) {
      this.error(`this ${header.kind.toUpperCase()} has no END`, header.span);
    }
    return {
      ...header,
      declarations,
      body,
      contains,
      fragment: !written && (end?.kind !== "end" || usesUndeclaredArrays(declarations, body)),
    };
  }

  private clause(): Clause {
    const line = this.lines[this.position];
    try {
      return (this.clauses[this.position] ??= parseClause(line));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.diagnostics.push(...error.diagnostics);
      return (this.clauses[this.position] = guessClause(line));
    }
  }

  /** Statements up to a line that ends or divides something open, or up to and with the one labelled `terminal`. */
  private body(declarations: Declaration[], terminal?: number): Statement[] {
    const body: Statement[] = [];
    while (!this.done) {
      const [clause, line] = [this.clause(), this.lines[this.position]];
      if (clause.kind === "contains" || ((clause.kind === "end" || clause.kind === "branch") && this.closes(clause)))
        break;
      this.pushLabel(body);
      this.position++;
      if (clause.kind === "statement") body.push(clause.statement);
      else if (clause.kind === "declarations") declarations.push(...clause.declarations);
      else if (clause.kind === "opening")
        body.push(...this.nest(() => this.construct(clause, line.span, declarations)));
      else if (clause.kind === "interface") declarations.push(...this.nest(() => this.interfaceBlock(clause.name)));
      else if (clause.kind === "type") declarations.push(this.derivedType(clause));
      else if (clause.kind === "end" || clause.kind === "branch") {
        this.error(`no ${clause.of.toUpperCase()} is open for this line to belong to`, line.span);
      }
      if (terminal !== undefined && this.lastLabel() === terminal) {
        // Loops that share a last statement each get its label, so that a jump to it stays in its own loop.
        if (clause.kind === "opening") body.push({ kind: "label", label: terminal, span: line.span });
        break;
      }
    }
    return body;
  }

  private closes({ of }: { of: string }): boolean {
    return of === "" || UNIT_ENDS.includes(of) || this.open.some(({ head }) => head.kind === of);
  }

  private construct(opening: Opening, span: Span, outer: Declaration[]): Statement[] {
    const { head, name, tests = [], terminal } = opening;
    const own: Declaration[] = [];
    const declarations = head.kind === "block" ? own : outer;
    this.open.push(opening);
    const first = this.body(declarations, terminal);
    const branches: Branch[] = head.kind === "select" ? [] : [{ tests, body: first, span }];
    if (head.kind === "select" && first.length > 0) this.error("expected CASE", first[0].span);
    for (let clause; !this.done && (clause = this.clause()).kind === "branch" && clause.of === head.kind;) {
      const line = this.lines[this.position++];
      if (head.kind !== "select" && branches.length > 1 && branches.at(-1)?.tests.length === 0) {
        this.error("no branch can follow ELSE", line.span);
      }
      branches.push({
        tests: clause.tests,
        body: this.nest(() => this.body(declarations), branches.length),
        span: line.span,
      });
    }
    this.open.pop();
    const construct: Construct = { ...head, name, branches, declarations: own, span };
    const statements: Statement[] = [construct];
    if (terminal !== undefined && this.lastLabel() === terminal) return statements;
    const end = this.done ? undefined : this.clause();
    if (end?.kind === "end" && end.of === head.kind) {
      this.pushLabel(head.kind === "do" ? first : statements);
      this.checkEnd(true, head.kind, end.name, name ?? "");
    } else {
      const missing = terminal === undefined ? `END ${head.kind.toUpperCase()}` : `last statement labelled ${terminal}`;
      this.error(`this ${head.kind.toUpperCase()} has no ${missing}`, span);
    }
    return statements;
  }

  private interfaceBlock(generic?: Name): Declaration[] {
    const [specifics, declarations]: [Name[], Declaration[]] = [[], []];
    while (!this.done) {
      const scanner = new Scanner(this.lines[this.position]);
      if (scanner.oneOf(["module procedure", "procedure"])) {
        scanner.acceptDoubleColon();
        specifics.push(...scanner.list(() => scanner.name()));
        this.position++;
        continue;
      }
      const header = this.header();
      if (!header) break;
      const body = this.unit(header);
      specifics.push(body.name);
      declarations.push({ kind: "entity", entity: { name: body.name, attributes: ["external"], interface: body } });
    }
    const end = this.done ? undefined : this.clause();
    if (end?.kind === "end" && end.of === "interface") this.position++;
    else this.error("expected END INTERFACE", this.lines[this.position - (this.done ? 1 : 0)].span);
    return generic ? [...declarations, { kind: "generic", name: generic, specifics }] : declarations;
  }

  private derivedType({ name, attributes }: Clause & { kind: "type" }): Declaration {
    const members: Entity[] = [];
    let bound = false;
    for (; !this.done && !END_TYPE.test(this.lines[this.position].text); this.position++) {
      if (bound || /^\s*sequence\s*$/i.test(this.lines[this.position].text)) continue;
      const clause = this.clause();
      bound = clause.kind === "contains";
      if (clause.kind === "declarations")
        members.push(...clause.declarations.flatMap((member) => (member.kind === "entity" ? [member.entity] : [])));
      else if (!bound) break;
    }
    if (!this.done && END_TYPE.test(this.lines[this.position].text)) this.position++;
    else this.error("this TYPE has no END TYPE", name.span);
    return { kind: "entity", entity: { name, attributes: bound ? [...attributes, "contains"] : attributes, members } };
  }

  private checkEnd(fits: boolean, kind: string, given: Name | undefined, name: string): void {
    const { span } = this.lines[this.position++];
    if (fits && (!given || given.text === name || name === "")) return;
    this.error(`expected END ${kind.toUpperCase()} ${name}`.trimEnd(), span);
  }

  private pushLabel(body: Statement[]): void {
    const line = this.lines[this.position];
    const { label } = labelOf(line);
    if (label !== undefined) body.push({ kind: "label", label, span: line.span });
  }

  private lastLabel(): number | undefined {
    return labelOf(this.lines[this.position - 1]).label;
  }

  /** Each branch of a construct lies one level inside the one before it. */
  private nest<T>(read: () => T, levels = 1): T {
    if ((this.depth += levels) > NESTING_LIMIT) {
      const message = `there are more than ${NESTING_LIMIT} constructs and earlier branches round this line; split them up`;
      refuse("limit", message, this.lines[this.position - 1].span);
    }
    const result = read();
    this.depth -= levels;
    return result;
  }

  private error(message: string, span: Span): void {
    this.diagnostics.push({ severity: "error", code: "syntax", message, span });
  }
}

/** Without PROGRAM a text can still be a whole program, but not if its loops assign elements and it declares nothing. */
function usesUndeclaredArrays(declarations: readonly Declaration[], body: readonly Statement[]): boolean {
  const inner = nodesIn(body.filter((statement) => "branches" in statement));
  return (
    declarations.every(({ kind }) => kind !== "entity" && kind !== "use") &&
    inner.some((node) => node.kind === "assign" && node.target.kind === "applied")
  );
}

function nameless(span: Span): Header {
  return { kind: "program", name: { kind: "name", text: "", span }, dummies: [], prefixes: [], span };
}
