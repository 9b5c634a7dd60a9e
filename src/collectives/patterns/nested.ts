import { product } from "../../machine/topology.ts";
import { range } from "../blocks.ts";
import { lineThrough, sequence, within } from "../compose.ts";
import type { Pattern } from "../pattern.ts";
import { ring } from "./ring.ts";

/**
 * Ranks as a grid d₁ × … × dₖ, first axis fastest, in which each axis but the last cuts the part of the vector that a
 * rank works on into dᵢ pieces. The longest messages thus stay among near ranks.
 */
export class Nest {
  /** The axes that cut, from the outermost. */
  readonly outer: readonly number[];
  /** How many pieces they make in all. */
  readonly pieces: number;
  /** The length of the last axis, which works on one piece. */
  readonly innermost: number;
  private readonly sides: readonly number[];

  constructor(sides: readonly number[]) {
    this.sides = sides;
    this.outer = sides.slice(0, -1);
    this.pieces = product(this.outer);
    this.innermost = sides[sides.length - 1];
  }

  coordinate(rank: number, axis: number): number {
    return lineThrough(rank, this.sides, axis).member;
  }

  /** Runs a pattern on the lines along an axis. Given a root, only on those that outer axes have brought its data to. */
  along(axis: number, pattern: Pattern, root?: number): Pattern {
    const widths = this.sides.map((_, each) => product(this.outer.slice(each + 1)));
    const plane = product(this.sides.slice(0, axis + 1));
    return within(pattern, this.pieces, (rank) => {
      if (root !== undefined && Math.floor(rank / plane) !== Math.floor(root / plane)) return undefined;
      let first = 0;
      for (let each = 0, rest = rank; each < axis; rest = Math.floor(rest / this.sides[each++])) {
        first += (rest % this.sides[each]) * widths[each];
      }
      const { member, rankOf } = lineThrough(rank, this.sides, axis);
      return {
        member,
        rankOf,
        blocksOf: (start, end) => range(first + start * widths[axis], first + end * widths[axis]),
      };
    });
  }

  /** Brings every piece to every rank, from the inside out. */
  buckets(): Pattern {
    return sequence(...this.outer.map((side, axis) => this.along(axis, ring(side))).reverse());
  }

  /** The formula of a hybrid whose outer axes cut the vector and put it together again in so many start-ups. */
  cost(outerStartUps: number, innerRounds: number, sums: boolean): string {
    const { pieces } = this;
    const cut = `(1 − 1/${pieces})`;
    const terms: string[] = [];
    if (pieces > 1) terms.push(`${outerStartUps}α + ${sums ? `${cut}n(2β + γ)` : `2${cut}nβ`}`);
    if (innerRounds > 0) terms.push(`${innerRounds}(α + n${sums ? "(β + γ)" : "β"}${pieces > 1 ? `/${pieces}` : ""})`);
    return terms.join(" + ");
  }
}

/** Start-ups of a bucket along each of the sides. */
export const bucketStartUps = (sides: readonly number[]): number => sides.reduce((sum, side) => sum + side - 1, 0);
