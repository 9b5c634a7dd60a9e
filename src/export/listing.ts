import type { SourceFile, Span } from "../ir/diagnostic.ts";
import type { Home } from "../ir/layout.ts";
import { Printer } from "../ir/print.ts";
import type { Statement } from "../ir/program.ts";
import { needsOf, Purpose, stagesByStatement, type Spmd, type Stages } from "../ir/spmd.ts";
import { allStatements } from "../ir/statement.ts";
import { exchangeLines } from "./listing/exchange-lines.ts";
import { GridNames } from "./listing/grid-names.ts";
import { boundsOf, unsettled } from "./listing/loop-bounds.ts";
import { SYNTAX, type Syntax } from "./listing/syntax.ts";

export interface ListingLine {
  /** Indented. */
  readonly text: string;
  readonly kind: "code" | "comment" | "send" | "receive" | "combine";
  readonly span?: Span;
  /** The references whose messages the line sends or receives. */
  readonly references: readonly number[];
}

const OPERATIONS: Partial<Record<string, string>> = { add: "sum", multiply: "product" };

/** The program of rank `me`, for people to read. */
export function listing(spmd: Spmd, files: readonly SourceFile[]): ListingLine[] {
  return new Lister(spmd, files).lines();
}

class Lister {
  private readonly spmd: Spmd;
  private readonly sources: ReadonlyMap<string, string[]>;
  private readonly syntax: Syntax;
  private readonly printer: Printer;
  private readonly names: GridNames;
  private readonly stages: ReadonlyMap<Statement, Stages>;

  constructor(spmd: Spmd, files: readonly SourceFile[]) {
    this.spmd = spmd;
    this.sources = new Map(files.map(({ name, text }) => [name, text.split(/\r\n?|\n/)]));
    this.syntax = SYNTAX[spmd.program.language];
    this.printer = new Printer(spmd.program.language);
    this.names = new GridNames(spmd, this.printer);
    this.stages = stagesByStatement(spmd.fetches.filter(({ measured }) => measured));
  }

  lines(): ListingLine[] {
    const body = this.body(this.spmd.program.body, []);
    const { ranks, layouts, fetches } = this.spmd;
    const arraysByLayout = new Map<string, Set<string>>();
    for (const [{ name, temporary }, { text, grid, axes, private: isPrivate }] of layouts) {
      const where =
        axes.length > 0 ? `${text} on ${grid.join(" × ")} ranks` : isPrivate ? "private to each rank" : "on every rank";
      if (!temporary) arraysByLayout.set(where, (arraysByLayout.get(where) ?? new Set()).add(name));
    }
    const header = [
      `The program of rank me, from 0 to ${ranks - 1}.${fetches.some(({ measured }) => measured) ? " No rank sends to itself." : ""}`,
      ...[...arraysByLayout].map(([where, arrays]) => `${[...arrays].join(", ")}: ${where}`),
      ...this.names.definitions(),
    ];
    return [...header.map((text) => this.comment(text)), ...body];
  }

  private body(body: readonly Statement[], known: Home): ListingLine[] {
    let quoted: Span | undefined;
    return body.flatMap((statement) => {
      const exchanges = this.exchanges(statement, known);
      if (!this.isInputOrOutput(statement)) {
        if (this.homesOf(statement).length > 0) quoted = undefined;
        return [...exchanges, ...this.statement(statement, known), ...this.combines(statement)];
      }
      const { span } = statement;
      if (quoted?.file === span.file && quoted.line <= span.line && span.line <= quoted.endLine) return exchanges;
      quoted = span;
      return [...exchanges, ...this.quote(statement, body)];
    });
  }

  private homesOf(statement: Statement): readonly Home[] {
    return this.spmd.executors.get(statement)?.homes ?? [];
  }

  /** Whether it is all part of one input or output statement of the source. */
  private isInputOrOutput(statement: Statement): boolean {
    const inside = allStatements([statement]);
    return (
      this.homesOf(statement).length > 0 &&
      this.spmd.executors.get(statement)!.purpose === Purpose.print &&
      inside.every(({ span, kind }) => span.line <= statement.span.endLine && kind !== "exit")
    );
  }

  /** Input and output read better in the source's words than as library calls. */
  private quote({ span }: Statement, siblings: readonly Statement[]): ListingLine[] {
    const source = this.sources.get(span.file)?.slice(span.line - 1, span.endLine) ?? [];
    const parts = new Set(allStatements(siblings.filter((other) => other.span.line === span.line)));
    const gathered = this.spmd.fetches
      .flatMap((fetch) => (fetch.measured ? [] : needsOf(fetch)))
      .filter(({ statement }) => parts.has(statement));
    const arrays = [...new Set(gathered.map(({ element }) => element.array.name))].join(", ");
    const note = this.comment(`Rank 0${arrays ? ` gathers ${arrays} and` : ""} does this, untimed:`);
    return [note, ...source.map((text) => line(text.trim(), span))];
  }

  private exchanges(statement: Statement, known: Home): ListingLine[] {
    const settled = this.names.tests(known);
    return (this.stages.get(statement) ?? []).flatMap(({ sends, receives }) =>
      (["send", "receive"] as const).flatMap((kind) =>
        (kind === "send" ? sends : receives).flatMap((fetch) =>
          exchangeLines(fetch, kind, this.spmd, this.names).map(({ tests, text, references }) => {
            const open = tests.filter((test) => !settled.includes(test));
            const guard = open.length > 0 ? `if (${open.join(this.syntax.and)}) ` : "";
            return {
              text: guard + text + this.syntax.end,
              kind,
              span: this.spmd.references[references[0]].span,
              references,
            };
          }),
        ),
      ),
    );
  }

  private combines(statement: Statement): ListingLine[] {
    return this.spmd.combines
      .filter(({ loop }) => loop === statement)
      .map(({ variable: { name }, operator, reference }) => ({
        text: `${name} = allreduce(${OPERATIONS[operator] ?? operator}, ${name})${this.syntax.end}`,
        kind: "combine",
        span: this.spmd.references[reference].span,
        references: [reference],
      }));
  }

  private statement(statement: Statement, known: Home): ListingLine[] {
    const homes = this.homesOf(statement).map((home) => unsettled(home, known));
    if (homes.length === 0) return [];
    const { and, or } = this.syntax;
    const tests = homes.some((home) => home.length === 0) ? [] : homes.map((home) => this.names.tests(home).join(and));
    const lines = [
      ...this.partials(statement),
      ...this.unguarded(statement, homes.length === 1 ? [...known, ...homes[0]] : known),
    ];
    if (tests.length === 0) return lines;
    if (lines.length === 1) return [{ ...lines[0], text: `if (${tests.join(or)}) ${lines[0].text}` }];
    return enclosed(this.syntax.when(tests.join(or)), lines, statement.span);
  }

  private partials(statement: Statement): ListingLine[] {
    return this.spmd.combines.flatMap(({ loop, variable, operator }) => {
      if (loop !== statement || !["add", "multiply", "bitXor"].includes(operator)) return [];
      return line(`if (me > 0) ${variable.name} = ${operator === "multiply" ? 1 : 0}${this.syntax.end}`, loop.span);
    });
  }

  private unguarded(statement: Statement, known: Home): ListingLine[] {
    const { syntax, printer } = this;
    const { span } = statement;
    const simple = (text: string): ListingLine[] => [line(text + syntax.end, span)];
    switch (statement.kind) {
      case "assign":
        return simple(`${printer.expression(statement.target)} = ${printer.expression(statement.value)}`);
      case "call": {
        const operands = statement.operands.map((operand) => printer.expression(operand));
        return simple(
          `${statement.result ? `${statement.result.name} = ` : ""}${statement.routine.name}(${operands.join(", ")})`,
        );
      }
      case "loop": {
        const { headers, ensured } = boundsOf(statement, this.spmd, this.stages, this.names);
        const inside = this.body(statement.body, [...known, ...ensured]);
        return headers.reduceRight((lines, header) => enclosed(syntax.loop(...header), lines, span), inside);
      }
      case "repeat":
        return enclosed(syntax.repeat, this.body(statement.body, known), span);
      case "if": {
        const [yes, no] = [statement.body, statement.otherwise].map((body) => this.body(body, known));
        const lines = enclosed(syntax.when(printer.expression(statement.condition)), yes, span);
        return no.length > 0 ? lines.toSpliced(-1, 0, line(syntax.otherwise, span), ...indented(no)) : lines;
      }
      case "block":
        return enclosed(syntax.block(statement.label.name), this.body(statement.body, known), span);
      case "exit":
        return simple(syntax.exit(statement.label.name));
      case "stop":
        return simple(syntax.stop);
      case "measure":
        return [this.comment(`The measured region ${statement.on ? "starts" : "ends"} here.`)];
    }
  }

  private comment(text: string): ListingLine {
    return { text: `${this.syntax.comment} ${text}`, kind: "comment", references: [] };
  }
}

const line = (text: string, span: Span): ListingLine => ({ text, kind: "code", span, references: [] });

const indented = (lines: readonly ListingLine[]): ListingLine[] =>
  lines.map((inner) => ({ ...inner, text: `  ${inner.text}` }));

function enclosed([open, close]: readonly string[], lines: readonly ListingLine[], span: Span): ListingLine[] {
  return [line(open, span), ...indented(lines), line(close, span)];
}
