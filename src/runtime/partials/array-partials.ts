import { subscriptsAt } from "../../ir/array.ts";
import { firstOwner } from "../../ir/layout.ts";
import { semanticsOf, type Semantics } from "../../ir/operators.ts";
import type { ArrayCombine, Spmd } from "../../ir/spmd.ts";
import { addressesOf } from "../../plan/addresses.ts";
import type { Round } from "../../plan/message.ts";
import { Copies } from "../copies.ts";
import { storable, type Values } from "../storage.ts";
import { VerificationFailure } from "../verification/failure.ts";
import { identityOf } from "./identity.ts";

/** Told when an element gets its first partial result on some rank, and when it has its total. */
export interface Watcher {
  suspend(address: number): void;
  resume(address: number): void;
}

/** The ranks' partial results of one array reduction. */
export class ArrayPartials {
  /** A stamp of 1 marks a partial result that is still to be handed on. Generated code updates the values. */
  readonly store: Copies;
  watcher?: Watcher;
  /** Rank and address of each, in turn. */
  private opened: number[] = [];
  private readonly combine: ArrayCombine;
  private readonly spmd: Spmd;
  private readonly values: Values;
  private readonly fold: Semantics;
  private readonly identity: number;

  constructor(combine: ArrayCombine, spmd: Spmd, values: Values) {
    const { operator, variable } = combine;
    [this.combine, this.spmd, this.values] = [combine, spmd, values];
    this.store = new Copies(spmd.ranks);
    this.fold = semanticsOf(operator, variable.type, variable.type);
    this.identity = identityOf(operator, variable.type);
  }

  /** Where a rank keeps its partial result for an element. */
  slotOf(rank: number, address: number): number {
    const { store } = this;
    const slot = store.slotOf(rank, address);
    if (store.stamps[slot] === 0) {
      [store.stamps[slot], store.values[slot]] = [1, this.identity];
      this.opened.push(rank, address);
      this.watcher?.suspend(address);
    }
    return slot;
  }

  /** Hands the partial results on as the messages do, and folds those that reach the owners into the array. */
  finish(rounds: readonly Round[]): void {
    const { combine, spmd, values } = this;
    const { language } = spmd.program;
    for (const { messages } of rounds.filter(({ combines }) => combines)) {
      const sent = messages.map(({ source, parts }) =>
        parts
          .flatMap((part) => addressesOf(part, language))
          .map((address) => ({ address, value: this.take(source, address) })),
      );
      messages.forEach(({ target }, i) => {
        for (const { address, value } of sent[i]) {
          if (value === undefined) continue;
          const slot = this.slotOf(target, address);
          this.store.values[slot] = storable(this.fold(this.store.values[slot], value)) as number;
        }
      });
    }
    const { opened } = this;
    this.opened = [];
    for (let i = 0; i < opened.length; i += 2) {
      const [rank, address] = [opened[i], opened[i + 1]];
      const value = this.take(rank, address);
      if (value === undefined) continue;
      if (rank !== firstOwner(subscriptsAt(combine.variable, language, address), spmd.layouts.get(combine.variable)!)) {
        throw new VerificationFailure(
          `a partial result of ${combine.variable.name} on rank ${rank} never reaches its owner`,
          combine.updates[0].span,
        );
      }
      values[address] = storable(this.fold(values[address], value));
      this.watcher?.resume(address);
    }
  }

  private take(rank: number, address: number): number | undefined {
    const slot = this.store.slotOf(rank, address);
    if (this.store.stamps[slot] === 0) return undefined;
    this.store.stamps[slot] = 0;
    return this.store.values[slot];
  }
}
