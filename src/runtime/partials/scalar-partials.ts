import { semanticsOf, type Semantics } from "../../ir/operators.ts";
import { countsEachTerm, type ScalarCombine } from "../../ir/spmd.ts";
import type { Value } from "../../ir/value.ts";
import type { Round } from "../../plan/message.ts";
import { identityOf } from "./identity.ts";

/** The ranks' partial results of one scalar reduction. */
export class ScalarPartials {
  /** For the variable and then for each companion: its value on each rank. Generated code updates these. */
  readonly columns: Value[][];
  /** The variable's and its companions' values after the last `finish`. */
  totals: Value[] = [];
  private readonly combine: ScalarCombine;
  private readonly rounds: readonly Round[];
  private readonly fold: Semantics;
  private readonly identity: number;
  private initial: Value = 0;

  constructor(combine: ScalarCombine, rounds: readonly Round[], ranks: number) {
    const { variable, companions, operator } = combine;
    this.combine = combine;
    this.rounds = rounds;
    this.columns = [variable, ...companions].map(() => Array.from({ length: ranks }, () => 0));
    this.fold = semanticsOf(operator, variable.type, variable.type);
    this.identity = identityOf(operator, variable.type);
  }

  begin(values: readonly Value[]): void {
    this.columns.forEach((column, i) => column.fill(values[i]));
    if (countsEachTerm(this.combine.operator)) this.columns[0].fill(this.identity, 1);
    [this.initial] = values;
  }

  /** Combines the partial results as the messages do. After a scan they are where each rank starts. */
  finish(): void {
    const { columns } = this;
    const rowOf = (rank: number): Value[] => columns.map((column) => column[rank]);
    const prefixes = this.combine.scan && this.prefixes();
    for (const { messages, combines } of this.rounds) {
      const sent = messages.map(({ source }) => rowOf(source));
      messages.forEach(({ source, target }, i) => {
        // The lower rank's value goes first, so that both partners get the same bits even from -0 and 0.
        const merged = !combines
          ? sent[i]
          : source < target
            ? this.merge(sent[i], rowOf(target))
            : this.merge(rowOf(target), sent[i]);
        columns.forEach((column, c) => (column[target] = merged[c]));
      });
    }
    this.totals = rowOf(0);
    prefixes?.forEach((prefix, rank) => (columns[0][rank] = prefix));
  }

  private merge(a: Value[], b: Value[]): Value[] {
    const { companions, loop } = this.combine;
    const best = this.fold(a[0], b[0]);
    if (companions.length === 0) return [best];
    if (a[0] !== b[0]) return best === a[0] ? a : b;
    const ascends = loop.step.kind === "constant" && Number(loop.step.value) > 0;
    return a[1] <= b[1] === ascends ? a : b;
  }

  /** Under recursive doubling, what a rank receives from a lower rank is the total of a run of ranks just below. */
  private prefixes(): Value[] {
    const { fold, rounds } = this;
    const totals = [...this.columns[0]];
    const prefixes: Value[] = totals.map(() => this.identity);
    const isFolded = rounds.some(({ combines }) => !combines);
    rounds.forEach(({ messages, combines }, round) => {
      const sent = messages.map(({ source }) => totals[source]);
      messages.forEach(({ source, target }, i) => {
        if (!combines)
          [prefixes[target], prefixes[source]] = [prefixes[source], fold(prefixes[source], this.columns[0][target])];
        else if (source < target && !(isFolded && round === 0)) prefixes[target] = fold(sent[i], prefixes[target]);
        totals[target] = source < target ? fold(sent[i], totals[target]) : fold(totals[target], sent[i]);
      });
    });
    return prefixes.with(0, this.initial);
  }
}
