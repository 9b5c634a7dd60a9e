/** Some rows and columns of a matrix, by their numbers in the whole, with the values row by row. */
export interface Tile {
  readonly rows: readonly number[];
  readonly columns: readonly number[];
  readonly values: Float64Array;
}

/** Pieces these rows and columns together from tiles. What none of them holds is NaN. */
export function assemble(rows: readonly number[], columns: readonly number[], tiles: Iterable<Tile>): Tile {
  const values = new Float64Array(rows.length * columns.length).fill(NaN);
  const [rowAt, columnAt] = [rows, columns].map((indices) => new Map(indices.map((index, at) => [index, at])));
  for (const tile of tiles) {
    const places = tile.columns.map((column) => columnAt.get(column) ?? -1);
    tile.rows.forEach((row, from) => {
      const to = rowAt.get(row);
      if (to === undefined) return;
      places.forEach((place, column) => {
        if (place >= 0) values[to * columns.length + place] = tile.values[from * places.length + column];
      });
    });
  }
  return { rows, columns, values };
}

/** The left tile's columns must be the right one's rows. */
export function multiply(left: Tile, right: Tile): Tile {
  const [inner, width] = [right.rows.length, right.columns.length];
  const values = new Float64Array(left.rows.length * width);
  for (let row = 0; row < left.rows.length; row++) {
    for (let middle = 0; middle < inner; middle++) {
      const factor = left.values[row * inner + middle];
      for (let column = 0; column < width; column++)
        values[row * width + column] += factor * right.values[middle * width + column];
    }
  }
  return { rows: left.rows, columns: right.columns, values };
}

export const add = (some: Tile, other: Tile): Tile => ({
  ...some,
  values: some.values.map((value, at) => value + other.values[at]),
});
