import { modulo, single } from "../blocks.ts";
import { inRounds, MOVE, type Transfer } from "../pattern.ts";
import type { Stage } from "../stage.ts";
import type { Overlap } from "./axis-split.ts";
import { NUMBER_BYTES, type MatrixLayout } from "./matrix-layout.ts";

/** Whom a rank deals with: by its column the rows of the grid, and by its row the columns. */
class Partners {
  private readonly layout: MatrixLayout;
  private readonly rows: readonly Overlap[];
  private readonly columns: readonly Overlap[];

  constructor(layout: MatrixLayout, rows: readonly Overlap[], columns: readonly Overlap[]) {
    this.layout = layout;
    this.rows = rows;
    this.columns = columns;
  }

  of(rank: number): number[] {
    const [row, column] = this.layout.placeOf(rank);
    const columns = [...this.columns[row].keys()];
    return [...this.rows[column].keys()].flatMap((each) => columns.map((other) => this.layout.rankAt(each, other)));
  }

  /** How many numbers a rank shares with a partner, and that partner's place among the rank's. */
  between(rank: number, partner: number): { numbers: number; place: number } {
    const [[row, column], [otherRow, otherColumn]] = [this.layout.placeOf(rank), this.layout.placeOf(partner)];
    const [down, across] = [this.rows[column].get(otherRow), this.columns[row].get(otherColumn)];
    if (!down || !across) return { numbers: 0, place: 0 };
    return { numbers: down.count * across.count, place: down.place * this.columns[row].size + across.place };
  }
}

/** Splits B's rows across the grid and its columns down it. Block source × p + target is what one rank has for another. */
export function transposition(layout: MatrixLayout): Stage {
  const { ranks } = layout;
  const { Q, R } = layout.splits;
  const targets = new Partners(layout, R.across.overlapWith(R.down), Q.down.overlapWith(Q.across));
  const sources = new Partners(layout, Q.across.overlapWith(Q.down), R.down.overlapWith(R.across));
  // Ranks that have the same targets each start with another, so that they don't queue for one.
  const inTurn = (rank: number, peers: readonly number[], pairWith: (peer: number) => [number, number]): Transfer[] =>
    peers
      .filter((peer) => peer !== rank)
      .map((peer) => {
        const [source, target] = pairWith(peer);
        const turn = modulo(
          targets.between(source, target).place - sources.between(target, source).place,
          peers.length,
        );
        return { peer, blocks: single(source * ranks + target), turn };
      })
      .sort((a, b) => a.turn - b.turn);
  return {
    pattern: inRounds(ranks * ranks, 1, MOVE, (rank) => ({
      sends: inTurn(rank, targets.of(rank), (peer) => [rank, peer]),
      receives: inTurn(rank, sources.of(rank), (peer) => [peer, rank]),
    })),
    bytesOf: ([{ start }]) => NUMBER_BYTES * targets.between(Math.floor(start / ranks), start % ranks).numbers,
    strided: true,
  };
}
