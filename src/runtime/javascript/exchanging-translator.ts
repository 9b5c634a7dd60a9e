import { elementsAlwaysRead, isHarmless } from "../../ir/expression.ts";
import { Refusal } from "../../ir/diagnostic.ts";
import { ownersOf } from "../../ir/layout.ts";
import type { Statement } from "../../ir/program.ts";
import {
  isElementwise,
  needsOf,
  stagesByStatement,
  type Combine,
  type Fetch,
  type Need,
  type Spmd,
  type Stages,
} from "../../ir/spmd.ts";
import { expressionsOf } from "../../ir/statement.ts";
import type { System } from "../../ir/system.ts";
import type { Value } from "../../ir/value.ts";
import { workOf } from "../../ir/work.ts";
import type { ChunkWriter } from "../../schedule/chunk-writer.ts";
import { ElementRequests } from "../../plan/elements.ts";
import type { Round } from "../../plan/message.ts";
import { fetchPlanner, roundsOfFetch } from "../../plan/exchanges.ts";
import { Recorder } from "../timing/recorder.ts";
import { OrderedTranslator } from "./ordered-translator.ts";

/** About what a message costs in time, against a trip of a loop. */
const STEPS_PER_MESSAGE = 20;

/**
 * What the timing run and the per-rank run share: both make the same messages, and charge the same work. They go
 * through the statements in source order, each on its own ranks. A rank sees its own statements and messages in the
 * order in which it would alone, so the result is that of any other interleaving.
 */
export abstract class ExchangingTranslator extends OrderedTranslator {
  readonly recorder: Recorder;
  protected readonly stages: ReadonlyMap<Statement, Stages>;
  private readonly inFlight = new Map<Fetch, { rounds: readonly Round[] | undefined }>();

  constructor(spmd: Spmd, fetches: readonly Fetch[], system: System, writer: ChunkWriter) {
    super(spmd, system);
    this.recorder = new Recorder(spmd, this.teams, writer);
    this.stages = stagesByStatement(fetches);
    for (const fetch of fetches) this.inFlight.set(fetch, { rounds: undefined });
  }

  override start(): () => boolean {
    const resume = super.start();
    return () => {
      const done = resume();
      if (done) this.recorder.measure(false);
      return done;
    };
  }

  /** Starts a round. */
  protected sent({ messages }: Round, exchange: Fetch | Combine): void {
    this.meter.spend(
      STEPS_PER_MESSAGE * messages.length,
      ("loop" in exchange ? exchange.loop : exchange.receive.before).span,
    );
    if ("loop" in exchange || exchange.measured) this.recorder.send(messages);
  }

  protected received(round: Round, exchange: Fetch | Combine): void {
    if ("loop" in exchange || exchange.measured) this.recorder.receive(round);
  }

  /** Goes through the rounds, of which the first `started` have been sent. */
  private complete(rounds: readonly Round[], exchange: Fetch | Combine, started: number): void {
    for (let at = 0; at < rounds.length; at++) {
      if (at >= started) this.sent(rounds[at], exchange);
      this.received(rounds[at], exchange);
    }
  }

  protected exchangesBefore(statement: Statement): string {
    const stages = this.stages.get(statement) ?? [];
    return stages
      .flatMap(({ sends, receives }) => [
        ...sends.map((fetch) => this.send(fetch)),
        ...receives.map((fetch) => this.receive(fetch)),
      ])
      .join("\n");
  }

  /** The messages of the reductions that end with the statement, or its change to the measured region. */
  protected recordAfter(statement: Statement): string {
    if (statement.kind === "measure") return `${this.script.bind(this.recorder)}.measure(${statement.on});`;
    const calls = this.combinesOf(statement).map((combine) => {
      const record = (rounds: readonly Round[]): void => this.complete(rounds, combine, 0);
      return `${this.script.bind(record)}(${this.roundsOf(combine)});`;
    });
    return calls.join("");
  }

  /** Charges the team in `who` for executing the statement. */
  protected charge(statement: Statement, times = "1"): string {
    const work = workOf(statement, this.spmd);
    if (work === 0) return "";
    const [recorder, amount] = [this.script.bind(this.recorder), `${work}*${times}`];
    const alone = `${this.script.bind(this.recorder.work)}[who]+=${amount};`;
    return `${recorder}.serialWork+=${amount};if(who<${this.spmd.ranks})${alone}else ${recorder}.add(who,${amount});`;
  }

  /** Code to run where a reference turns out to be remote. */
  protected onRemote(): string {
    return "";
  }

  protected send(fetch: Fetch): string {
    const flight = this.inFlight.get(fetch)!;
    const post = (rounds: readonly Round[]): void => {
      if (rounds.length > 0) this.sent((flight.rounds = rounds)[0], fetch);
    };
    if (!isElementwise(fetch)) {
      const planner = fetchPlanner(fetch, this.spmd, this.teams);
      const send = (values: Value[]): void => post(planner.planFor(values));
      return `${this.spend(`${STEPS_PER_MESSAGE}`, fetch.send.before)}${this.script.bind(send)}(${this.parameters(planner.parameters)});`;
    }
    const requests = new ElementRequests(fetch, this.spmd, this.teams);
    const name = this.script.bind(requests);
    const asks = needsOf(fetch).map((need, i) => this.request(need, fetch, `${name}.request(${i},who,v,k);`));
    return `${asks.join("")}if(${name}.count>0){${this.onRemote()}${this.script.bind(() => post(roundsOfFetch(requests.take(), fetch, this.spmd)))}();}`;
  }

  private request({ element, statement, readers }: Need, fetch: Fetch, ask: string): string {
    const layout = this.spmd.layouts.get(element.array)!;
    const isSure =
      statement === fetch.send.before && expressionsOf(statement).flatMap(elementsAlwaysRead).includes(element);
    const find = `who=${this.team(readers)};v=${this.lowestRank(ownersOf(element, layout))};`;
    const code = `${find}if(who!==v+${this.teams.familyOf(layout.axes)}){k=${this.address(element, isSure)};${ask}}`;
    if (isSure || element.subscripts.every(isHarmless)) return code;
    // The subscript may fail just where the program, behind a test, doesn't use it.
    return `try{${code}}catch(e){if(!(e instanceof ${this.script.bind(Refusal)}))throw e;}`;
  }

  private receive(fetch: Fetch): string {
    const flight = this.inFlight.get(fetch)!;
    const receive = (): void => {
      this.complete(flight.rounds!, fetch, 1);
      flight.rounds = undefined;
    };
    return `if(${this.script.bind(flight)}.rounds!==undefined)${this.script.bind(receive)}();`;
  }
}
