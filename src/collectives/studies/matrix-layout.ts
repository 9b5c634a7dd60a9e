import { range } from "../blocks.ts";
import { lineThrough, within } from "../compose.ts";
import type { Pattern } from "../pattern.ts";
import type { Stage } from "../stage.ts";
import { AxisSplit } from "./axis-split.ts";
import type { Allocation } from "./design.ts";

export const NUMBER_BYTES = 8;

/** `across` a row of the grid the column changes; `down` a column, the row. */
export type Direction = "across" | "down";

/** Where C (P × R) = A (P × Q) · B (Q × R) lies on a grid of ranks. Each matrix has its rows split down the grid. */
export class MatrixLayout {
  readonly ranks: number;
  readonly sides: Readonly<Record<Direction, number>>;
  readonly splits: Readonly<Record<"P" | "Q" | "R", Record<Direction, AxisSplit>>>;
  private readonly grid: readonly number[];
  private readonly axes: Readonly<Record<Direction, number>>;

  constructor([P, Q, R]: readonly number[], grid: readonly number[], acrossAxis: number, allocation: Allocation) {
    this.grid = grid;
    this.ranks = grid[0] * grid[1];
    this.axes = { across: acrossAxis, down: 1 - acrossAxis };
    const { across, down } = (this.sides = { across: grid[acrossAxis], down: grid[1 - acrossAxis] });
    const split = (extent: number): Record<Direction, AxisSplit> => ({
      across: new AxisSplit(extent, across, allocation),
      down: new AxisSplit(extent, down, allocation),
    });
    this.splits = { P: split(P), Q: split(Q), R: split(R) };
  }

  /** A rank's row and column in the grid. */
  placeOf(rank: number): [number, number] {
    const [fast, slow] = [rank % this.grid[0], Math.floor(rank / this.grid[0])];
    return this.axes.across === 0 ? [slow, fast] : [fast, slow];
  }

  rankAt(row: number, column: number): number {
    return this.axes.across === 0 ? row * this.grid[0] + column : column * this.grid[0] + row;
  }

  /** Numbers the places so that those of a line in this direction are consecutive. */
  blockAt(direction: Direction, row: number, column: number): number {
    return direction === "across" ? row * this.sides.across + column : column * this.sides.down + row;
  }

  /** Runs a pattern on every row or every column of the grid, with a block of `size(row, column)` numbers at each place. */
  along(direction: Direction, pattern: Pattern, size: (row: number, column: number) => number): Stage {
    const below = new Float64Array(this.ranks + 1);
    for (let rank = 0; rank < this.ranks; rank++) {
      const place = this.placeOf(rank);
      below[this.blockAt(direction, ...place) + 1] = NUMBER_BYTES * size(...place);
    }
    for (let block = 0; block < this.ranks; block++) below[block + 1] += below[block];
    return {
      pattern: within(pattern, this.ranks, (rank) => {
        const line = lineThrough(rank, this.grid, this.axes[direction]);
        const first = this.blockAt(direction, ...this.placeOf(rank)) - line.member;
        return { ...line, blocksOf: (start, end) => range(first + start, first + end) };
      }),
      bytesOf: (blocks) => blocks.reduce((sum, { start, length }) => sum + below[start + length] - below[start], 0),
    };
  }
}
