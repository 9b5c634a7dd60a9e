import type { Round } from "../../plan/message.ts";
import type { MessageCosts } from "./message-costs.ts";

/** How far each rank has come, in the manner of LogP: a clock for its processor and one for each of its two ports. */
export class Clocks {
  /** The three clocks of every rank, and then its time spent computing. */
  readonly state: Float64Array;
  private readonly now: Float64Array;
  private readonly outFree: Float64Array;
  private readonly inFree: Float64Array;
  private readonly computing: Float64Array;
  private readonly costs: MessageCosts;
  private readonly onePort: boolean;

  constructor(costs: MessageCosts) {
    const ranks = costs.nodeOfRank.length;
    this.costs = costs;
    this.onePort = costs.target.machine.ports === "one";
    this.state = new Float64Array(4 * ranks);
    [this.now, this.outFree, this.inFree, this.computing] = [0, 1, 2, 3].map((i) =>
      this.state.subarray(i * ranks, (i + 1) * ranks),
    );
  }

  get time(): number {
    return largest(this.now);
  }

  /** That of the rank that computes most. */
  get computeTime(): number {
    return largest(this.computing);
  }

  compute(rank: number, operations: number): void {
    const seconds = operations * this.costs.target.machine.flop;
    this.now[rank] += seconds;
    this.computing[rank] += seconds;
  }

  /** Returns when each message arrives if its receiver's port is free. */
  send(round: Round): number[] {
    const { now, outFree } = this;
    const { packing, startUp, transfer, flight } = this.costs.of(round);
    return round.messages.map(({ source }, m) => {
      now[source] = Math.max(now[source] + packing[m], outFree[source]) + startUp[m];
      if (this.onePort) outFree[source] = now[source] + transfer[m];
      return now[source] + transfer[m] + flight[m];
    });
  }

  receive(round: Round, arrivals: readonly number[]): void {
    const { now, inFree } = this;
    const { transfer, receiving } = this.costs.of(round);
    round.messages.forEach(({ target }, m) => {
      const arrival = this.onePort ? Math.max(arrivals[m], inFree[target] + transfer[m]) : arrivals[m];
      inFree[target] = arrival;
      now[target] = Math.max(now[target], arrival) + receiving[m];
    });
  }

  exchange(rounds: readonly Round[]): void {
    for (const round of rounds) this.receive(round, this.send(round));
  }

  /** Repeats `times` times over what each rank has done since the state was `before`. */
  repeat(before: Float64Array, times: number): void {
    const ranks = this.now.length;
    for (let rank = 0; rank < ranks; rank++) {
      const gained = (this.now[rank] - before[rank]) * times;
      this.advance(rank, gained, (this.computing[rank] - before[3 * ranks + rank]) * times);
    }
  }

  /** The same where the ranks take turns, so that all advance alike: by the mean, or by the front if that is faster. */
  repeatInTurn(before: Float64Array, times: number): void {
    const ranks = this.now.length;
    const meanGain = (column: Float64Array, start: number): number =>
      column.reduce((sum, value, rank) => sum + value - before[start + rank], 0) / ranks;
    const gained = Math.max(meanGain(this.now, 0), this.time - largest(before.subarray(0, ranks))) * times;
    const computed = meanGain(this.computing, 3 * ranks) * times;
    for (let rank = 0; rank < ranks; rank++) this.advance(rank, gained, computed);
  }

  private advance(rank: number, seconds: number, computed: number): void {
    this.now[rank] += seconds;
    this.outFree[rank] += seconds;
    this.inFree[rank] += seconds;
    this.computing[rank] += computed;
  }
}

function largest(values: Float64Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > most) most = values[i];
  return most;
}
