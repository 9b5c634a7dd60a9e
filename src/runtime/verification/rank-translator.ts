import { read, subexpressions } from "../../ir/expression.ts";
import type { Linear } from "../../ir/linear.ts";
import type {
  ArrayVariable,
  Assign,
  Element,
  Expression,
  Label,
  Loop,
  ScalarVariable,
  Statement,
} from "../../ir/program.ts";
import { scalarsOf, type ArrayCombine, type Combine, type Fetch, type Spmd } from "../../ir/spmd.ts";
import { allStatements, assignedIn, expressionsOf, targetOf } from "../../ir/statement.ts";
import type { System } from "../../ir/system.ts";
import type { ChunkWriter } from "../../schedule/chunk-writer.ts";
import { ExchangingTranslator } from "../javascript/exchanging-translator.ts";
import type { ArrayPartials } from "../partials/array-partials.ts";
import type { Round } from "../../plan/message.ts";
import { NO_TEAM } from "../../plan/teams.ts";
import { DistributedArray } from "./distributed-array.ts";
import { VerificationFailure } from "./failure.ts";

/** What the code being written stands inside. */
interface Context {
  readonly statement: Statement;
  /** Code for the team that reads. */
  readonly reader: string;
  /** The indices of the loops around it, which any rank inside knows. */
  readonly indices: readonly ScalarVariable[];
  /** The nearest statement around it whose course only its own team knows. */
  readonly control?: Statement;
}

/** Runs each statement on its own ranks, which can read only what they own, computed or were sent. */
export class RankTranslator extends ExchangingTranslator {
  private readonly arrays = new Map<ArrayVariable, DistributedArray>();
  private readonly deliveries = new Map<Fetch | Combine, (() => void)[]>();
  private readonly blocks = new Map<Label, Statement>();
  /** The team that holds each scalar's current value, and that follows each condition's current course. */
  private readonly holders: Int32Array;
  private readonly slots = new Map<ScalarVariable | Statement, number>();
  private context: Context;

  constructor(spmd: Spmd, system: System, writer: ChunkWriter) {
    super(spmd, spmd.fetches, system, writer);
    const statements = allStatements(spmd.program.body);
    const parts = statements.flatMap(expressionsOf).flatMap((expression) => subexpressions(expression));
    this.holders = new Int32Array(2 * statements.length + parts.length).fill(this.teams.everyone);
    this.context = { statement: statements[0], reader: "who", indices: [] };
  }

  protected override statement(statement: Statement): string {
    const outer = this.context;
    this.context = { ...outer, statement };
    const { everyone } = this.teams;
    const exchanges = this.readBy(everyone, () => this.exchangesBefore(statement));
    const communicates = exchanges || this.combinesOf(statement).length > 0;
    const code = (communicates ? this.requireControl(`${everyone}`) : "") + exchanges + this.execute(statement);
    this.context = outer;
    return code;
  }

  private execute(statement: Statement): string {
    const { everyone } = this.teams;
    if (this.homesOf(statement).length === 0) {
      return [...assignedIn([statement])]
        .map((variable) => (variable.kind === "scalar" ? `${this.holder(variable)}=${NO_TEAM};` : ""))
        .join("");
    }
    const reduced = this.combinesOf(statement).flatMap(scalarsOf);
    const target = targetOf(statement);
    let before = `${this.readBy(everyone, () => reduced.map((variable) => `${this.expression(read(variable))};`).join(""))}`;
    before += `who=${this.teamOf(statement)};${this.requireControl("who")}${this.charge(statement)}`;
    let after = "";
    if (statement.kind === "exit")
      before += `${this.require("who", this.holder(this.blocks.get(statement.label)!), "leaves a loop")};`;
    if (statement.kind === "block") this.blocks.set(statement.label, statement);
    if (this.isPrivateControl(statement)) before += `${this.holder(statement)}=who;`;
    if (target?.kind === "scalar" && !this.isPartial(target)) {
      if (statement.kind === "loop") before += `${this.holder(statement)}=who;`;
      else after = `${this.holder(target)}=who;`;
    }
    after += reduced.map((variable) => `${this.holder(variable)}=${everyone};`).join("");
    return before + super.statement(statement) + after + this.recordAfter(statement);
  }

  protected override statements(body: readonly Statement[]): string {
    const outer = this.context;
    const { statement, indices, control } = outer;
    if (body === this.program.body) return super.statements(body);
    this.context = {
      ...outer,
      indices: statement.kind === "loop" ? [...indices, statement.index] : indices,
      control: this.isPrivateControl(statement) ? statement : control,
    };
    const code = super.statements(body);
    this.context = outer;
    return code;
  }

  /** The index becomes the loop's team's once the bounds, which may read its old value, have been evaluated. */
  protected override entering(loop: Loop): string {
    return `${this.holder(loop.index)}=${this.holder(loop)};`;
  }

  /** Any rank could follow a header that reads only constants and the indices of the loops around it. */
  private isPrivateControl(statement: Statement): boolean {
    if (!("body" in statement) || this.homesOf(statement).some((home) => home.length === 0)) return false;
    const isKnown = (part: Expression): boolean =>
      part.kind !== "element" && (part.kind !== "scalar" || this.context.indices.includes(part.variable));
    return (
      statement.kind === "block" ||
      !expressionsOf(statement)
        .flatMap((expression) => subexpressions(expression))
        .every(isKnown)
    );
  }

  private requireControl(team: string): string {
    const { control } = this.context;
    return control ? `${this.require(this.holder(control), team, `depends on line ${control.span.line}`)};` : "";
  }

  /** Code that fails unless every rank of `team` is in `holder`. */
  private require(holder: string, team: string, what: string): string {
    const { span } = this.context.statement;
    const check = (outer: number, inner: number): void => {
      const rank = this.teams.outsider(outer, inner);
      if (rank !== undefined) throw new VerificationFailure(`rank ${rank} ${what}, which it has not computed`, span);
    };
    return `(${holder}===${team}||${holder}===${this.teams.everyone}||${this.script.bind(check)}(${holder},${team}))`;
  }

  private holder(thing: ScalarVariable | Statement): string {
    if (!this.slots.has(thing)) this.slots.set(thing, this.slots.size);
    return `${this.script.bind(this.holders)}[${this.slots.get(thing)}]`;
  }

  private readBy(team: number, write: () => string): string {
    const outer = this.context;
    this.context = { ...outer, reader: `${team}` };
    const code = write();
    this.context = outer;
    return code;
  }

  /** Every rank has to work out whether a statement is its own. */
  protected override position(position: Linear): string {
    return this.readBy(this.teams.everyone, () => super.position(position));
  }

  protected override parameters(scalars: readonly ScalarVariable[]): string {
    return this.readBy(this.teams.everyone, () => super.parameters(scalars));
  }

  private isPartial(variable: ScalarVariable): boolean {
    const combine = this.combineOfUpdate.get(this.context.statement);
    return combine !== undefined && scalarsOf(combine).includes(variable);
  }

  protected override partialsOf(combine: ArrayCombine): ArrayPartials {
    const partials = super.partialsOf(combine);
    partials.watcher = this.memoryOf(combine.variable);
    return partials;
  }

  protected override expression(expression: Expression): string {
    const code = super.expression(expression);
    if (expression.kind !== "scalar") return code;
    const { reader, indices } = this.context;
    const { variable } = expression;
    if (indices.includes(variable) || this.isPartial(variable)) return code;
    return `(${this.require(this.holder(variable), reader, `reads ${variable.name}`)},${code})`;
  }

  protected override loadStored(element: Element): string {
    const layout = this.spmd.layouts.get(element.array)!;
    if (layout.axes.length === 0 && !layout.private) return super.loadStored(element);
    const memory = this.memoryOf(element.array);
    const { reader } = this.context;
    const elsewhere = `${this.script.bind(memory)}.read(k,${reader},${this.script.bind(element.span)})`;
    return `(${this.script.bind(memory.holders)}[k=${this.address(element)}]===${reader}?${this.values(element)}[k]:${elsewhere})`;
  }

  protected override assign(statement: Assign): string {
    const { target } = statement;
    if (target.kind === "scalar") return super.assign(statement);
    const memory = this.memoryOf(target.array);
    const note = `${this.script.bind(memory)}.write(k,who,${this.script.bind(target.span)});`;
    return `${super.assign(statement)}if(${this.script.bind(memory.holders)}[k]!==who)${note}`;
  }

  /** The partial results of a reduction move in the run that this one extends. */
  protected override sent(round: Round, exchange: Fetch | Combine): void {
    super.sent(round, exchange);
    const deliveries = ("loop" in exchange ? [] : round.messages).flatMap(({ source, target, parts, references }) => {
      const { span } = this.spmd.references[references[0]];
      return parts.map((part) => this.memoryOf(part.array).carry(part, source, target, span));
    });
    this.deliveries.set(exchange, deliveries);
  }

  protected override received(round: Round, exchange: Fetch | Combine): void {
    super.received(round, exchange);
    for (const deliver of this.deliveries.get(exchange)!) deliver();
  }

  private memoryOf(array: ArrayVariable): DistributedArray {
    if (!this.arrays.has(array)) {
      const { layouts, program } = this.spmd;
      this.arrays.set(
        array,
        new DistributedArray(array, layouts.get(array)!, program.language, this.storage.valuesOf(array), this.teams),
      );
    }
    return this.arrays.get(array)!;
  }
}
