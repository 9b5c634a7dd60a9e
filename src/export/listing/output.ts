import type { SourceFile, Span } from "../../ir/diagnostic.ts";
import type { Statement } from "../../ir/program.ts";
import { needsOf, Purpose, type Spmd } from "../../ir/spmd.ts";
import { allStatements } from "../../ir/statement.ts";
import { comment, line, type ListingLine } from "./line.ts";
import { SYNTAX } from "./syntax.ts";

const startsBefore = (a: Span, b: Span): boolean => a.line < b.line || (a.line === b.line && a.column <= b.column);

const covers = (outer: Span, inner: Span): boolean =>
  outer.file === inner.file &&
  startsBefore(outer, inner) &&
  startsBefore(inner, { ...outer, line: outer.endLine, column: outer.endColumn - 1 });

/**
 * Output reads better in the source's words than as library calls. For each statement of a list that is part of an
 * output statement: the lines that stand for it, which only the first of them has.
 */
export function quotedOutput(
  body: readonly Statement[],
  spmd: Spmd,
  files: readonly SourceFile[],
): Map<Statement, ListingLine[]> {
  const quotes = new Map<Statement, ListingLine[]>();
  for (const { span } of body.filter((statement) => statement.kind === "call" && statement.routine.output)) {
    const parts = body.filter(
      (statement) =>
        !quotes.has(statement) &&
        covers(span, statement.span) &&
        spmd.executors.get(statement)?.purpose === Purpose.print,
    );
    if (parts.length === 0) continue;
    const source =
      files
        .find(({ name }) => name === span.file)
        ?.text.split(/\r\n?|\n/, span.endLine)
        .slice(span.line - 1) ?? [];
    const text = source.map((whole, i) =>
      whole.slice(i === 0 ? span.column - 1 : 0, i === source.length - 1 ? span.endColumn - 1 : undefined).trim(),
    );
    const inside = new Set(allStatements(parts));
    const gathered = spmd.fetches.flatMap(needsOf).filter(({ statement }) => inside.has(statement));
    const arrays = [...new Set(gathered.map(({ element }) => element.array.name))].join(", ");
    const note = comment(
      `Rank 0${arrays ? ` gathers ${arrays} and` : ""} does this, untimed:`,
      SYNTAX[spmd.program.language],
    );
    parts.forEach((part, i) => quotes.set(part, i === 0 ? [note, ...text.map((piece) => line(piece, span))] : []));
  }
  return quotes;
}
