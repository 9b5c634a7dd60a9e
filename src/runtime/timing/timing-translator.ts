import { ownersOf } from "../../ir/layout.ts";
import { isHarmlessLinear, coefficientOf, isLinearIn } from "../../ir/linear.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import { isElementwise, needsOf, type Combine, type Spmd } from "../../ir/spmd.ts";
import { allStatements, childrenOf } from "../../ir/statement.ts";
import type { System } from "../../ir/system.ts";
import type { Value } from "../../ir/value.ts";
import type { ChunkWriter } from "../../schedule/chunk-writer.ts";
import { ExchangingTranslator } from "../javascript/exchanging-translator.ts";
import { stepsInBlock } from "../../plan/deal.ts";
import { tallyPlanner } from "../../plan/tally.ts";
import type { Slice } from "./slice.ts";
import { countableWork } from "./countable.ts";

/** The run pauses once it has made this many operations. */
const CHUNK_LENGTH = 8192;
const STEPS_PER_TALLY = 20;

/** Makes a program's operations, computing only the values on which they depend. */
export class TimingTranslator extends ExchangingTranslator {
  private readonly slice: Slice;
  private readonly writer: ChunkWriter;
  /** Inside a nest whose work has been counted from its bounds. */
  private counted = false;
  /** Whether the current trip of an innermost loop had a remote reference. */
  private readonly lastTrip = { remote: false };

  constructor(spmd: Spmd, slice: Slice, system: System, writer: ChunkWriter) {
    super(spmd, slice.fetches, system, writer);
    this.slice = slice;
    this.writer = writer;
  }

  protected override statement(statement: Statement): string {
    if (this.counted) return this.slice.computed.has(statement) ? super.statement(statement) : "";
    const exchanges = this.exchangesBefore(statement);
    const pause =
      exchanges || this.combinesOf(statement).length > 0
        ? `if(${this.script.bind(this.writer)}.length>${CHUNK_LENGTH})yield;`
        : "";
    return (
      exchanges +
      pause +
      (this.slice.visited.has(statement) ? this.execute(statement) + this.recordAfter(statement) : "")
    );
  }

  private execute(statement: Statement): string {
    const tally = statement.kind === "loop" && !this.communicates(statement) && this.tally(statement);
    if (tally) {
      this.counted = true;
      const values = this.statement(statement);
      this.counted = false;
      return tally + values;
    }
    const runs = this.slice.computed.has(statement) || childrenOf(statement).length > 0;
    return this.chargeFor(statement) + (runs ? super.statement(statement) : "");
  }

  private chargeFor(statement: Statement, times?: string): string {
    return this.slice.charged.has(statement) ? `who=${this.teamOf(statement)};${this.charge(statement, times)}` : "";
  }

  private tally(loop: Loop): string | undefined {
    const items = countableWork(loop, this.slice.charged, this.spmd);
    if (!items) return undefined;
    const planner = tallyPlanner(items, this.teams);
    const charge = (values: Value[]): void => {
      const { byTeam, serial } = planner.planFor(values);
      this.meter.spend(STEPS_PER_TALLY * (1 + byTeam.size), loop.span);
      for (const [team, work] of byTeam) this.recorder.add(team, work);
      this.recorder.serialWork += serial;
    };
    return `${this.script.bind(charge)}(${this.parameters(planner.parameters)});`;
  }

  private communicates({ body }: Loop): boolean {
    return allStatements(body).some((statement) => this.stages.has(statement) || this.combinesOf(statement).length > 0);
  }

  protected override computes({ updates }: Combine): boolean {
    return updates.some((update) => this.slice.computed.has(update));
  }

  /** Only the main function can pause. */
  protected override mayOutline(loop: Loop): boolean {
    return !this.communicates(loop) && super.mayOutline(loop);
  }

  protected override onRemote(): string {
    return `${this.script.bind(this.lastTrip)}.remote=true;`;
  }

  /** After a trip with no remote reference, skips the trips that keep every reference in the same block. */
  protected override trip(loop: Loop, left: string): string {
    const body = super.trip(loop, left);
    const room = !this.counted && this.room(loop);
    if (!room || loop.step.kind !== "constant") return body;
    const lastTrip = this.script.bind(this.lastTrip);
    const charges = loop.body.map((statement) => this.chargeFor(statement, "k")).join("");
    const advance = `${left}-=k;${this.scalar(loop.index)}+=k*${this.literal(loop.step.value)};${this.script.bind(this.meter)}.steps-=k;`;
    return `${lastTrip}.remote=false;${body}if(!${lastTrip}.remote){k=Math.min(${left}-1,${room.join()});${charges}${advance}}`;
  }

  /** For each position that moves with the loop, code for the number of further trips that it stays in its block. */
  private room({ index, step, body }: Loop): string[] | undefined {
    const fetches = body
      .flatMap((statement) => this.stages.get(statement) ?? [])
      .flatMap(({ sends, receives }) => [...sends, ...receives]);
    const isPlain = body.every(
      (statement) => !this.slice.computed.has(statement) && childrenOf(statement).length === 0,
    );
    if (!isPlain || step.kind !== "constant" || !fetches.every(isElementwise)) return undefined;
    const owners = fetches
      .flatMap(needsOf)
      .map(({ element }) => ownersOf(element, this.spmd.layouts.get(element.array)!));
    const executors = body
      .filter((statement) => this.slice.charged.has(statement) || this.stages.has(statement))
      .flatMap((statement) => this.homesOf(statement));
    const pins = [...owners, ...executors, ...fetches.flatMap(needsOf).flatMap(({ readers }) => readers)].flat();
    if (!pins.every(({ position }) => isLinearIn(position, index) && isHarmlessLinear(position))) return undefined;
    const limits = pins
      .filter(({ position }) => coefficientOf(position, index) !== 0)
      .map(
        ({ axis, position }) =>
          `${this.script.bind(stepsInBlock)}(${this.position(position)},${coefficientOf(position, index) * Number(step.value)},${axis.block})`,
      );
    return [...new Set(limits)];
  }
}
