import { seededRandom } from "../../machine/random.ts";
import type { Stage } from "../stage.ts";
import { carryOut, upTo } from "./design.ts";
import type { Direction, MatrixLayout } from "./matrix-layout.ts";
import { add, assemble, multiply, type Tile } from "./tile.ts";

/** Each rank's tile of C, from its tiles of A and B. */
type Product = (
  layout: MatrixLayout,
  stages: readonly Stage[],
  a: readonly Tile[],
  b: readonly Tile[],
) => (Tile | undefined)[];

function gatherAlong(
  layout: MatrixLayout,
  direction: Direction,
  stage: Stage,
  tiles: readonly Tile[],
): Map<number, Tile>[] {
  return carryOut(stage, layout.ranks, (rank) => [[layout.blockAt(direction, ...layout.placeOf(rank)), tiles[rank]]]);
}

export const withProductInPlace: Product = (layout, [gatherA, gatherB], a, b) => {
  const inner = upTo(layout.splits.Q.down.extent);
  const [rowsOfA, columnsOfB] = [gatherAlong(layout, "across", gatherA, a), gatherAlong(layout, "down", gatherB, b)];
  return upTo(layout.ranks).map((rank) =>
    multiply(
      assemble(a[rank].rows, inner, rowsOfA[rank].values()),
      assemble(inner, b[rank].columns, columnsOfB[rank].values()),
    ),
  );
};

export const withLeftInPlace: Product = (layout, [transpose, gatherB, reduceC], a, b) => {
  const {
    ranks,
    splits: { Q, R },
  } = layout;
  const pieces = carryOut(transpose, ranks, (rank) =>
    [rank, ...transpose.pattern.phases[0].step(rank, 0).sends.map(({ peer }) => peer)].map((target) => {
      const [row, column] = layout.placeOf(target);
      const rows = b[rank].rows.filter((index) => Q.across.ownerOf(index) === column);
      const columns = b[rank].columns.filter((index) => R.down.ownerOf(index) === row);
      return [rank * ranks + target, assemble(rows, columns, [b[rank]])] as const;
    }),
  );
  const turned = pieces.map((held, rank) =>
    assemble(a[rank].columns, R.down.indices(layout.placeOf(rank)[0]), held.values()),
  );
  const rowsOfB = gatherAlong(layout, "down", gatherB, turned);
  const partialSums = (rank: number): [number, Tile][] =>
    upTo(layout.sides.across).map((column) => [
      layout.blockAt("across", layout.placeOf(rank)[0], column),
      multiply(a[rank], assemble(a[rank].columns, R.across.indices(column), rowsOfB[rank].values())),
    ]);
  return carryOut(reduceC, ranks, partialSums, add).map((held, rank) =>
    held.get(layout.blockAt("across", ...layout.placeOf(rank))),
  );
};

/** Compares every rank's tile of C with the product of the whole matrices. */
export function checkProduct(layout: MatrixLayout, product: Product, stages: readonly Stage[], seed: number): number {
  const { P, Q, R } = layout.splits;
  const random = seededRandom(seed);
  const matrix = (rows: number, columns: number): Tile => ({
    rows: upTo(rows),
    columns: upTo(columns),
    values: new Float64Array(rows * columns).map(() => random() - 0.5),
  });
  const dealt = (whole: Tile, down: typeof P, across: typeof P): Tile[] =>
    upTo(layout.ranks).map((rank) => {
      const [row, column] = layout.placeOf(rank);
      const [rows, columns] = [down.down.indices(row), across.across.indices(column)];
      const values = new Float64Array(rows.length * columns.length).map(
        (_, at) =>
          whole.values[rows[Math.floor(at / columns.length)] * whole.columns.length + columns[at % columns.length]],
      );
      return { rows, columns, values };
    });
  const [a, b] = [matrix(P.down.extent, Q.down.extent), matrix(Q.down.extent, R.down.extent)];
  const computed = product(layout, stages, dealt(a, P, Q), dealt(b, Q, R));
  let [error, largest] = [0, 0];
  dealt(multiply(a, b), P, R).forEach(({ values }, rank) =>
    values.forEach((value, at) => {
      error = Math.max(error, Math.abs((computed[rank]?.values[at] ?? NaN) - value));
      largest = Math.max(largest, Math.abs(value));
    }),
  );
  return error / largest;
}
