import { contains, gapTo, isHarmlessHome, scalarsOfHome, type Home } from "../../ir/layout.ts";
import type { Label, Statement } from "../../ir/program.ts";
import { assignedIn } from "../../ir/statement.ts";
import { callLines } from "./calls.ts";
import type { Context } from "./context.ts";
import { Exchanges } from "./exchanges.ts";
import { loopLines, participantsOf } from "./loops.ts";
import { reductionsAround } from "./reductions.ts";
import { braced, indented, type Guarded } from "./syntax.ts";

/** Writes statements as every rank runs them: each behind a test of whose it is, between the exchanges. */
export class Statements {
  private readonly cx: Context;
  private readonly exchanges: Exchanges;
  private readonly labels = new Map<Label, string>();

  constructor(cx: Context) {
    this.cx = cx;
    this.exchanges = new Exchanges(cx);
  }

  /** The pins of `known` are sure to hold. Neighbours with one test share it. */
  body(body: readonly Statement[], known: Home): string[] {
    const groups: { test: string; lines: string[]; changesTest?: boolean }[] = [];
    for (const part of body.flatMap((statement) => this.statement(statement, known))) {
      const previous = groups.at(-1);
      if (part.lines.length === 0) continue;
      if (previous?.test === part.test && !previous.changesTest) {
        for (const line of part.lines) previous.lines.push(line);
        previous.changesTest = part.changesTest;
      } else groups.push({ ...part, lines: [...part.lines] });
    }
    return groups.flatMap(({ test, lines }) => (test ? braced(`if (${test})`, lines) : lines));
  }

  private statement(statement: Statement, known: Home): Guarded[] {
    const { cx, exchanges } = this;
    const messages = (cx.stages.get(statement) ?? []).flatMap(({ sends, receives }) => [
      ...sends.map((fetch) => exchanges.of(fetch).start),
      ...receives.map((fetch) => `receive(&${exchanges.of(fetch).name});`),
    ]);
    const homes = cx.spmd.executors.get(statement)?.homes ?? [];
    if (homes.length === 0) return [{ test: "", lines: messages }];
    const [before, after] = reductionsAround(statement, cx, exchanges);
    return [
      { test: "", lines: [...messages, ...before] },
      ...this.guarded(statement, homes, known),
      { test: "", lines: after },
    ];
  }

  private guarded(statement: Statement, executor: readonly Home[], known: Home): Guarded[] {
    const { cx } = this;
    const changing = assignedIn([statement]);
    const isSteady = (home: Home): boolean =>
      isHarmlessHome(home) && !scalarsOfHome(home).some((variable) => changing.has(variable));
    const unknown = (home: Home, sure: Home): Home => home.filter((pin) => !contains([pin], sure));
    const common = this.commonPins(statement).filter((pin) => isSteady([pin]));
    const homes = executor.map((home) => unknown([...home, ...unknown(common, home)], known));
    const sure = [...known, ...(homes.length === 1 ? homes[0] : common)].filter((pin) => isSteady([pin]));
    const guard = (lines: string[]): Guarded => ({
      test: lines.length > 0 ? cx.grid.test(homes, cx.expressions) : "",
      lines,
      changesTest: !homes.every(isSteady),
    });
    return statement.kind === "call"
      ? callLines(statement, executor, guard, cx)
      : [guard(this.action(statement, sure))];
  }

  /** The pins that everything inside a statement has, which are better tested once, outside it. */
  private commonPins(statement: Statement): Home {
    const { cx } = this;
    if (cx.communicates(statement) || (statement.kind === "loop" && cx.lasting.has(statement.index))) return [];
    const homes = participantsOf(statement, cx).map(({ home }) => home);
    return homes[0]?.filter((pin) => homes.every((home) => gapTo(pin, home) === 0)) ?? [];
  }

  private action(statement: Exclude<Statement, { kind: "call" }>, known: Home): string[] {
    const { cx } = this;
    switch (statement.kind) {
      case "assign":
        return [`${cx.expressions.of(statement.target)} = ${cx.expressions.of(statement.value)};`];
      case "loop":
        return loopLines(statement, cx, (ensured) => this.body(statement.body, [...known, ...ensured]));
      case "repeat":
        return braced("for (;;)", this.body(statement.body, known));
      case "if": {
        const head = `if (${cx.expressions.of(statement.condition)})`;
        const [body, otherwise] = [this.body(statement.body, known), this.body(statement.otherwise, known)];
        if (otherwise.length === 0) return braced(head, body);
        return [`${head} {`, ...indented(body), "} else {", ...indented(otherwise), "}"];
      }
      case "block": {
        const body = this.body(statement.body, known);
        const label = this.labels.get(statement.label);
        this.labels.delete(statement.label);
        return label ? [...body, `${label}:;`] : body;
      }
      case "exit": {
        const { label } = statement;
        if (!this.labels.has(label)) this.labels.set(label, cx.names.fresh(`end_of_${label.name}`));
        return [`goto ${this.labels.get(label)};`];
      }
      case "stop":
        return ["return end_mpi();"];
      case "measure":
        return [`MPI_Pcontrol(${+statement.on});`];
    }
  }
}
