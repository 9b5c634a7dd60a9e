import { extentOf, stridesOf, subscripted, subscriptsAt } from "../../ir/array.ts";
import type { Span } from "../../ir/diagnostic.ts";
import { coordinateOf, firstOwner, type Layout } from "../../ir/layout.ts";
import type { ArrayVariable, Program } from "../../ir/program.ts";
import type { Value } from "../../ir/value.ts";
import type { Part } from "../../plan/message.ts";
import type { Teams } from "../../plan/teams.ts";
import type { Values } from "../storage.ts";
import { Copies } from "../copies.ts";
import { addressesOf } from "../../plan/addresses.ts";
import { VerificationFailure } from "./failure.ts";

const SUSPENDED = 2 ** 31 - 1;

/**
 * One array in the ranks' private memories. Since no two teams own the same element, what they own is stored side by
 * side, and each access is checked against its holder. Any other rank has only the copy that a message brought it.
 */
export class DistributedArray {
  /** The team that holds each element, bitwise negated while copies of its value are out. */
  readonly holders: Int32Array;
  private readonly versions: Uint32Array;
  private readonly copies: Copies;
  private readonly array: ArrayVariable;
  private readonly layout: Layout;
  private readonly language: Program["language"];
  private readonly values: Values;
  private readonly teams: Teams;

  constructor(array: ArrayVariable, layout: Layout, language: Program["language"], values: Values, teams: Teams) {
    [this.array, this.layout, this.language, this.values, this.teams] = [array, layout, language, values, teams];
    this.versions = new Uint32Array(values.length);
    this.copies = new Copies(teams.ranks);
    this.holders = new Int32Array(values.length).fill(teams.familyOf(layout.axes));
    for (const axis of layout.axes) {
      const bounds = array.dimensions[axis.dimension];
      const [extent, run] = [extentOf(bounds), stridesOf(array, language)[axis.dimension]];
      const ranks = Int32Array.from(
        { length: extent },
        (_, i) => axis.stride * coordinateOf(axis.scale * (bounds.lower + i) + axis.offset, axis),
      );
      for (let address = 0; address < values.length; address++)
        this.holders[address] += ranks[((address / run) | 0) % extent];
    }
  }

  /** The value that every rank of the team finds in its own memory. */
  read(address: number, team: number, span: Span): Value {
    if (team < this.teams.ranks) return this.readOn(address, team, span);
    let value = this.values[address];
    for (const rank of this.teams.membersOf(team))
      if (!this.holds(rank, address)) value = this.readOn(address, rank, span);
    return value;
  }

  /** Notes that the team is about to write the element, which outdates all copies of it. */
  write(address: number, team: number, span: Span): void {
    if (this.holders[address] === SUSPENDED)
      this.fail("a rank writes", address, "while partial results of it are out", span);
    const holder = this.layout.private ? team : this.holderOf(address);
    const absent = this.teams.outsider(team, holder);
    if (absent !== undefined) this.fail(`rank ${absent} owns`, address, "but does not compute it", span);
    this.holders[address] = holder;
    this.versions[address]++;
  }

  /** While partial results of an element are out, no rank has its value. */
  suspend(address: number): void {
    this.holders[address] = SUSPENDED;
    this.versions[address]++;
  }

  resume(address: number): void {
    const owner = firstOwner(subscriptsAt(this.array, this.language, address), this.layout);
    this.holders[address] = this.teams.familyOf(this.layout.axes) + owner;
  }

  /** Takes elements from a sender's memory, and returns the function that puts them into the receiver's. */
  carry(part: Part, source: number, target: number, span: Span): () => void {
    const { copies } = this;
    const addresses = addressesOf(part, this.language);
    const [values, stamps]: number[][] = [[], []];
    for (const address of addresses) {
      values.push(this.readOn(address, source, span) as number);
      stamps.push(this.versions[address] + 1);
      this.holders[address] = ~this.holderOf(address);
    }
    return () =>
      addresses.forEach((address, i) => {
        const slot = copies.slotOf(target, address);
        copies.values[slot] = values[i];
        copies.stamps[slot] = stamps[i];
      });
  }

  private readOn(address: number, rank: number, span: Span): Value {
    if (this.holds(rank, address)) return this.values[address];
    const slot = this.copies.slotOf(rank, address);
    const stamp = this.copies.stamps[slot];
    if (stamp === this.versions[address] + 1) return this.copies.values[slot];
    return this.fail(
      `rank ${rank} reads`,
      address,
      stamp === 0 ? "which no message has brought it" : "from a copy that is out of date",
      span,
    );
  }

  private holderOf(address: number): number {
    const holder = this.holders[address];
    return holder < 0 ? ~holder : holder;
  }

  private holds(rank: number, address: number): boolean {
    return this.holders[address] !== SUSPENDED && this.teams.has(this.holderOf(address), rank);
  }

  private fail(who: string, address: number, why: string, span: Span): never {
    const element = subscripted(this.array.name, subscriptsAt(this.array, this.language, address), this.language);
    throw new VerificationFailure(`${who} ${element}, ${why}`, span);
  }
}
