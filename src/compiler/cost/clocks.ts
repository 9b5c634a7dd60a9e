import type { Round } from "../../plan/message.ts";
import type { MessageCosts } from "./message-costs.ts";

interface Mark {
  readonly state: Float64Array;
  readonly messages: number;
}

/** How far each rank has come, in the manner of LogP: a clock for its processor and one for each of its two ports. */
export class Clocks {
  /** The three clocks of every rank, and then its time spent computing, and spent at work of any kind. */
  private readonly state: Float64Array;
  private readonly now: Float64Array;
  private readonly outFree: Float64Array;
  private readonly inFree: Float64Array;
  private readonly computing: Float64Array;
  private readonly busy: Float64Array;
  private readonly lastTarget: Int32Array;
  private readonly costs: MessageCosts;
  private readonly onePort: boolean;
  /** How many have been sent. */
  messages = 0;

  constructor(costs: MessageCosts) {
    const ranks = costs.nodeOfRank.length;
    this.costs = costs;
    this.onePort = costs.target.machine.ports === "one";
    this.lastTarget = new Int32Array(ranks);
    this.state = new Float64Array(5 * ranks);
    [this.now, this.outFree, this.inFree, this.computing, this.busy] = [0, 1, 2, 3, 4].map((i) =>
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
    this.busy[rank] += seconds;
  }

  /** Returns when each message arrives if its receiver's port is free. */
  send(round: Round): number[] {
    const { now, outFree } = this;
    this.messages += round.messages.length;
    const { packing, startUp, transfer, flight } = this.costs.of(round);
    return round.messages.map(({ source, target }, m) => {
      // With one port the processor waits for it. With all, only the message waits, behind one to the same rank.
      now[source] = Math.max(now[source] + packing[m], this.onePort ? outFree[source] : 0) + startUp[m];
      outFree[source] = Math.max(now[source], this.lastTarget[source] === target ? outFree[source] : 0) + transfer[m];
      this.lastTarget[source] = target;
      this.busy[source] += packing[m] + startUp[m];
      return outFree[source] + flight[m];
    });
  }

  receive(round: Round, arrivals: readonly number[]): void {
    const { now, inFree } = this;
    const { transfer, receiving } = this.costs.of(round);
    round.messages.forEach(({ target }, m) => {
      const arrival = this.onePort ? Math.max(arrivals[m], inFree[target] + transfer[m]) : arrivals[m];
      inFree[target] = arrival;
      now[target] = Math.max(now[target], arrival) + receiving[m];
      this.busy[target] += receiving[m];
    });
  }

  exchange(rounds: readonly Round[]): void {
    for (const round of rounds) this.receive(round, this.send(round));
  }

  mark(): Mark {
    return { state: this.state.slice(), messages: this.messages };
  }

  /**
   * Repeats `times` times over what has happened since the mark. A rank that has only caught up with the others will
   * not do so again, so none gains more than its own work or than the foremost of those that moved.
   */
  repeat({ state, messages }: Mark, times: number): void {
    const { now, busy, computing } = this;
    const ranks = now.length;
    let [frontBefore, frontAfter] = [0, 0];
    for (let rank = 0; rank < ranks; rank++) {
      if (now[rank] > state[rank])
        [frontBefore, frontAfter] = [Math.max(frontBefore, state[rank]), Math.max(frontAfter, now[rank])];
    }
    for (let rank = 0; rank < ranks; rank++) {
      const worked = busy[rank] - state[4 * ranks + rank];
      const gained = Math.min(now[rank] - state[rank], Math.max(worked, frontAfter - frontBefore));
      this.advance(rank, gained * times, (computing[rank] - state[3 * ranks + rank]) * times, worked * times);
    }
    this.messages += (this.messages - messages) * times;
  }

  /** The same where the ranks take turns, so that all advance alike: by their mean work, or with the foremost. */
  repeatInTurn({ state, messages }: Mark, times: number): void {
    const ranks = this.now.length;
    const meanGain = (column: Float64Array, at: number): number =>
      column.reduce((sum, value, rank) => sum + value - state[at * ranks + rank], 0) / ranks;
    const [computed, worked] = [meanGain(this.computing, 3), meanGain(this.busy, 4)];
    const gained = Math.max(worked, this.time - largest(state.subarray(0, ranks)));
    for (let rank = 0; rank < ranks; rank++) this.advance(rank, gained * times, computed * times, worked * times);
    this.messages += (this.messages - messages) * times;
  }

  private advance(rank: number, seconds: number, computed: number, worked: number): void {
    this.now[rank] += seconds;
    this.outFree[rank] += seconds;
    this.inFree[rank] += seconds;
    this.computing[rank] += computed;
    this.busy[rank] += worked;
  }
}

function largest(values: Float64Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > most) most = values[i];
  return most;
}
