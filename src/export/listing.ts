import type { SourceFile } from "../ir/diagnostic.ts";
import type { Home } from "../ir/layout.ts";
import { Printer } from "../ir/print.ts";
import type { Loop, Statement } from "../ir/program.ts";
import type { Spmd } from "../ir/spmd.ts";
import { distinctNames } from "./listing/distinct-names.ts";
import { GridNames } from "./listing/grid-names.ts";
import { comment, enclosed, indented, line, type ListingLine } from "./listing/line.ts";
import { boundsOf, unsettled } from "./listing/loop-bounds.ts";
import { Messages } from "./listing/messages.ts";
import { quotedOutput } from "./listing/output.ts";
import { SYNTAX, type Syntax } from "./listing/syntax.ts";

export type { ListingLine };

/** The program of rank `me`, for people to read. */
export function listing(spmd: Spmd, files: readonly SourceFile[]): ListingLine[] {
  return new Lister(spmd, files).lines();
}

class Lister {
  private readonly spmd: Spmd;
  private readonly files: readonly SourceFile[];
  private readonly syntax: Syntax;
  private readonly printer: Printer;
  private readonly names: GridNames;
  private readonly messages: Messages;

  constructor(spmd: Spmd, files: readonly SourceFile[]) {
    this.spmd = spmd;
    this.files = files;
    this.syntax = SYNTAX[spmd.program.language];
    this.printer = new Printer(spmd.program.language, distinctNames(spmd.program));
    this.names = new GridNames(spmd, this.printer);
    this.messages = new Messages(spmd, this.names);
  }

  lines(): ListingLine[] {
    const body = this.body(this.spmd.program.body, []);
    const { ranks, layouts, fetches } = this.spmd;
    const arraysByLayout = new Map<string, Set<string>>();
    for (const [{ name, temporary }, { text, grid, axes, private: isPrivate }] of layouts) {
      const where =
        axes.length > 0 ? `${text} on ${grid.join(" × ")} ranks` : isPrivate ? "private to each rank" : "on every rank";
      if (!temporary || axes.length > 0) arraysByLayout.set(where, (arraysByLayout.get(where) ?? new Set()).add(name));
    }
    const header = [
      `The program of rank me, from 0 to ${ranks - 1}.${fetches.some(({ measured }) => measured) ? " No rank sends to itself." : ""}`,
      ...[...arraysByLayout].map(([where, arrays]) => `${[...arrays].join(", ")}: ${where}`),
      ...this.names.definitions(),
    ];
    return [...header.map((text) => comment(text, this.syntax)), ...body];
  }

  private body(body: readonly Statement[], known: Home): ListingLine[] {
    const quotes = quotedOutput(body, this.spmd, this.files);
    return body.flatMap((statement) => [
      ...this.messages.before(statement, known),
      ...(quotes.get(statement) ?? this.statement(statement, known)),
      ...this.messages.after(statement, known),
    ]);
  }

  /** Of a loop over blocks, a rank makes only its own trip, after which it serves the trip of the next rank. */
  private ownBlock({ body: [inner] }: Loop, known: Home): ListingLine[] {
    const { messages } = this;
    return [
      ...messages.before(inner, known, ["receive"]),
      ...this.statement(inner, known),
      ...messages.before(inner, known, ["send"]),
    ];
  }

  private statement(statement: Statement, known: Home): ListingLine[] {
    const homes = (this.spmd.executors.get(statement)?.homes ?? []).map((home) => unsettled(home, known));
    if (homes.length === 0) return [];
    const { and, or } = this.syntax;
    const tests = homes.some((home) => home.length === 0) ? [] : homes.map((home) => this.names.tests(home).join(and));
    const lines = [
      ...this.messages.starts(statement),
      ...this.unguarded(statement, homes.length === 1 ? [...known, ...homes[0]] : known),
    ];
    if (tests.length === 0 || lines.length === 0) return lines;
    if (lines.length === 1) return [{ ...lines[0], text: `if (${tests.join(or)}) ${lines[0].text}` }];
    return enclosed(this.syntax.when(tests.join(or)), lines, statement.span);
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
          `${statement.result ? `${printer.nameOf(statement.result)} = ` : ""}${statement.routine.name}(${operands.join(", ")})`,
        );
      }
      case "loop": {
        if (this.spmd.blockLoops.has(statement)) return this.ownBlock(statement, known);
        const { headers, ensured } = boundsOf(statement, this.spmd, this.messages.stages, this.names);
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
        return [comment(`The measured region ${statement.on ? "starts" : "ends"} here.`, syntax)];
    }
  }
}
