import { longestSide } from "../../machine/longest-side.ts";
import { byPorts, lacksGrid, type Algorithm } from "../algorithm.ts";
import { range } from "../blocks.ts";
import { lineThrough, sequence, within } from "../compose.ts";
import { counted } from "../formula/formula.ts";
import type { Pattern } from "../pattern.ts";
import { TWO_FACTORS } from "../tuning.ts";
import { linkBytes } from "./peak.ts";
import { shuffled } from "./shuffled.ts";

/** Slot a + b × columns travels a seats on within its row, and then b seats on within its column. */
function rowsThenColumns(columns: number, rows: number): Pattern {
  const sides = [columns, rows];
  const [inRow, inColumn] = sides.map((side) => shuffled(side, "adaptive"));
  const pattern = sequence(
    within(inRow, columns * rows, (rank) => ({
      ...lineThrough(rank, sides, 0),
      blocksOf: (start, end) => [{ start, length: end - start, stride: columns, count: rows }],
    })),
    within(inColumn, columns * rows, (rank) => ({
      ...lineThrough(rank, sides, 1),
      blocksOf: (start, end) => range(start * columns, end * columns),
    })),
  );
  return {
    ...pattern,
    sourceOf: (rank, slot) =>
      inRow.sourceOf(rank % columns, slot % columns) +
      columns * inColumn.sourceOf(Math.floor(rank / columns), Math.floor(slot / columns)),
  };
}

export const virtualMesh: Algorithm = {
  name: "virtual-mesh",
  summary:
    "Sees the ranks as rows and columns, and exchanges combined messages within the rows, then within the columns.",
  lacks: lacksGrid,
  forPackets: true,
  tuning: TWO_FACTORS,
  pattern: (_, [columns, rows]) => rowsThenColumns(columns, rows),
  cost: byPorts("(c + r − 2)α + (2p − c − r)nβ", "(c + r − 2)α + 2pCwβ"),
  symbols: (problem, [columns, rows]) => ({
    c: counted(columns, "ranks in a row"),
    r: counted(rows, "ranks in a column"),
    C: counted(longestSide(problem.topology.shape)?.load ?? 0, "messages on the busiest link, for each of p"),
    w: {
      value: linkBytes(problem, problem.bytes * Math.min(rows, columns)) / Math.min(rows, columns),
      unit: "B",
      meaning: "a pair's share of a combined message on a link",
    },
  }),
};
