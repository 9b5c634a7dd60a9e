import { roundsOf } from "../../collectives/pattern.ts";
import { recursiveDoubling } from "../../collectives/patterns/exchange.ts";
import { semanticsOf, type Semantics } from "../../ir/operators.ts";
import type { Combine } from "../../ir/spmd.ts";
import { BYTES, isFloat, type Value } from "../../ir/value.ts";
import type { Message } from "./message.ts";

export interface Round {
  readonly messages: readonly Message[];
  /** If not, a receiver takes the value in place of its own. */
  readonly combines: boolean;
}

/** The ranks' partial results of one reduction, and the messages that combine them. */
export class Allreduce {
  readonly partials: Value[];
  readonly rounds: readonly Round[];
  private readonly fold: Semantics;
  /** What every rank but the first starts from. Where counting a value twice does no harm, all start from the value. */
  private readonly identity?: number;

  constructor({ reference, variable: { type }, operator }: Combine, ranks: number) {
    this.partials = Array.from({ length: ranks }, () => 0);
    this.fold = semanticsOf(operator, type, type);
    this.identity =
      operator === "multiply" ? 1 : operator === "add" || operator === "bitXor" ? (isFloat(type) ? -0 : 0) : undefined;
    const common = { bytes: BYTES[type], packed: false, references: [reference], parts: [] };
    this.rounds = Array.from(roundsOf(recursiveDoubling(ranks)), (round) => ({
      combines: round.combines,
      messages: this.partials.flatMap((_, source) =>
        round.step(source).sends.map(({ peer }) => ({ source, target: peer, ...common })),
      ),
    }));
  }

  begin(value: Value): void {
    this.partials.fill(this.identity ?? value);
    this.partials[0] = value;
  }

  total(): Value {
    const { partials } = this;
    for (const { messages, combines } of this.rounds) {
      const sent = messages.map(({ source }) => partials[source]);
      messages.forEach(({ source, target }, i) => {
        // The lower rank's value goes first, so that both partners get the same bits even from -0 and 0.
        const operands = source < target ? [sent[i], partials[target]] : [partials[target], sent[i]];
        partials[target] = combines ? this.fold(...operands) : sent[i];
      });
    }
    return partials[0];
  }
}
