import { coordinateOfRank, type GridAxis } from "../ir/layout.ts";

/** The team of no ranks. */
export const NO_TEAM = -1;

/** Numbers the sets of ranks that execute statements. A rank alone is the team of its own number. */
export class Teams {
  readonly ranks: number;
  readonly everyone: number;
  /** The teams that fix the same axes form a family, numbered from its start by their lowest ranks. */
  private readonly families = new Map<string, { start: number; axes: readonly GridAxis[] }>();
  private readonly unions = new Map<string, number>();
  private readonly members = new Map<number, ReadonlySet<number>>();
  private next: number;

  constructor(ranks: number) {
    this.ranks = this.next = ranks;
    this.everyone = this.familyOf([]);
  }

  /** What to add to the lowest rank with given coordinates on these axes to get the team of all such ranks. */
  familyOf(axes: readonly GridAxis[]): number {
    if (axes.reduce((product, { size }) => product * size, 1) === this.ranks) return 0;
    const key = axes.map(({ size, stride }) => `${size}/${stride}`).join();
    if (!this.families.has(key)) this.families.set(key, { start: (this.next += this.ranks) - this.ranks, axes });
    return this.families.get(key)!.start;
  }

  union(a: number, b: number): number {
    if (a === b) return a;
    const key = `${a},${b}`;
    if (!this.unions.has(key)) {
      this.members.set(this.next, new Set([...this.membersOf(a), ...this.membersOf(b)]));
      this.unions.set(key, this.next++);
    }
    return this.unions.get(key)!;
  }

  membersOf(team: number): ReadonlySet<number> {
    if (!this.members.has(team)) this.members.set(team, new Set(this.list(team)));
    return this.members.get(team)!;
  }

  has(team: number, rank: number): boolean {
    return team < this.ranks ? team === rank : team === this.everyone || this.membersOf(team).has(rank);
  }

  /** A rank of `inner` that is not in `outer`. */
  outsider(outer: number, inner: number): number | undefined {
    if (inner < this.ranks) return this.has(outer, inner) ? undefined : inner;
    for (const rank of this.membersOf(inner)) if (!this.has(outer, rank)) return rank;
    return undefined;
  }

  private list(team: number): number[] {
    if (team < this.ranks) return team === NO_TEAM ? [] : [team];
    const { start, axes } = [...this.families.values()].findLast((family) => family.start <= team)!;
    const all = Array.from({ length: this.ranks }, (_, rank) => rank);
    return all.filter((rank) => lowestAlike(rank, axes) === team - start);
  }
}

/** The lowest rank with the same coordinates on these axes. */
export function lowestAlike(rank: number, axes: readonly GridAxis[]): number {
  let lowest = 0;
  for (const axis of axes) lowest += coordinateOfRank(rank, axis) * axis.stride;
  return lowest;
}
