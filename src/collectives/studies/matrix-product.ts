import type { MachineParameters } from "../../machine/machine.ts";
import { counted, type Symbols } from "../formula/formula.ts";
import { countRounds, dual, type Pattern } from "../pattern.ts";
import { doubling } from "../patterns/exchange.ts";
import { ring } from "../patterns/ring.ts";
import { circulantGraph } from "../patterns/skips.ts";
import { isPowerOfTwo } from "../powers.ts";
import type { Stage } from "../stage.ts";
import { costFormula } from "../symbols.ts";
import { divisorsOf } from "../tuning.ts";
import { ALLOCATIONS, type Allocation, type Design } from "./design.ts";
import { checkProduct, withLeftInPlace, withProductInPlace } from "./matrix-check.ts";
import { MatrixLayout } from "./matrix-layout.ts";
import { transposition } from "./transposition.ts";

/** How tiles travel along a row or column of the grid. */
type Allgather = (ranks: number) => Pattern;

/** Rows of A meet columns of B at the owner of C. */
function productInPlace(layout: MatrixLayout, allgather: Allgather): Stage[] {
  const { P, Q, R } = layout.splits;
  const work = (rank: number): number => {
    const [row, column] = layout.placeOf(rank);
    return 2 * P.down.count(row) * Q.down.extent * R.across.count(column);
  };
  return [
    layout.along("across", allgather(layout.sides.across), (row, column) => P.down.count(row) * Q.across.count(column)),
    {
      ...layout.along(
        "down",
        allgather(layout.sides.down),
        (row, column) => Q.down.count(row) * R.across.count(column),
      ),
      work,
    },
  ];
}

/** B is turned so that its rows lie under A's columns, and the partial sums of C go to their owners. */
function leftInPlace(layout: MatrixLayout, allgather: Allgather): Stage[] {
  const { P, Q, R } = layout.splits;
  const work = (rank: number): number => {
    const [row, column] = layout.placeOf(rank);
    return 2 * P.down.count(row) * Q.across.count(column) * R.down.extent;
  };
  return [
    transposition(layout),
    {
      ...layout.along(
        "down",
        allgather(layout.sides.down),
        (row, column) => Q.across.count(column) * R.down.count(row),
      ),
      work,
    },
    layout.along(
      "across",
      dual(allgather(layout.sides.across)),
      (row, column) => P.down.count(row) * R.across.count(column),
    ),
  ];
}

/** By the matrix that stays in place. */
const COSTS = {
  C: "sα + 8(PQ(c − 1) + QR(r − 1))β/p + 2PQRτ/p",
  A: "(s + t)α + mβ + 8(QR(r − 1) + PR(c − 1))β/p + 8PR(c − 1)γ/p + 2PQRτ/p",
  B: "(s + t)α + mβ + 8(PQ(c − 1) + PR(r − 1))β/p + 8PR(r − 1)γ/p + 2PQRτ/p",
};

type Matrix = keyof typeof COSTS;

/** Rank 1 stands for all: rank 0 lies on the diagonal of the grid, and may have nothing to send. */
function transpositionSymbols({ pattern, bytesOf }: Stage, ranks: number): Symbols {
  const { sends } = pattern.phases[0].step(Math.min(1, ranks - 1), 0);
  return {
    t: counted(sends.length, "messages of a rank to transpose"),
    m: { value: sends.reduce((sum, { blocks }) => sum + bytesOf(blocks), 0), unit: "B", meaning: "their size in all" },
  };
}

interface Choice {
  readonly rows: number;
  readonly columns: number;
  readonly inPlace: Matrix;
  readonly allocation: Allocation;
  readonly moves: readonly [string, Allgather];
}

function designOf(shape: readonly number[], machine: MachineParameters, choice: Choice): Design {
  const {
    rows,
    columns,
    inPlace,
    allocation,
    moves: [name, allgather],
  } = choice;
  const [P, Q, R] = shape;
  const grid = [columns, rows];
  // Keeping B in place is keeping the left factor in place in Cᵀ = Bᵀ·Aᵀ.
  const layout =
    inPlace === "B" ? new MatrixLayout([R, Q, P], grid, 1, allocation) : new MatrixLayout(shape, grid, 0, allocation);
  const stages = (inPlace === "C" ? productInPlace : leftInPlace)(layout, allgather);
  const symbols: Symbols = {
    P: counted(P, "rows of A"),
    Q: counted(Q, "columns of A"),
    R: counted(R, "columns of B"),
    p: counted(layout.ranks, "ranks"),
    r: counted(rows, "rows of the grid"),
    c: counted(columns, "columns of the grid"),
    s: counted(countRounds(allgather(rows)) + countRounds(allgather(columns)), "rounds along a row and a column"),
    ...(inPlace !== "C" && transpositionSymbols(stages[0], layout.ranks)),
  };
  return {
    choices: { grid: `${rows}x${columns}`, "in place": inPlace, allocation, moves: name },
    grid,
    stages,
    formula: costFormula(COSTS[inPlace], symbols, machine),
    check: (run, seed) => checkProduct(layout, inPlace === "C" ? withProductInPlace : withLeftInPlace, run, seed),
    // Moving a number into place takes about as long as twenty operations, and a message as a thousand.
    // The 30 stands for making the matrices, and keeps those that would fill memory past the limit.
    checkEffort:
      4 * P * Q * R + 20 * (rows + columns + 30) * (P * Q + Q * R + P * R) + 1000 * layout.ranks * (rows + columns),
  };
}

/** Every way to multiply a P × Q by a Q × R matrix on so many ranks. */
export function matrixProducts(shape: readonly number[], ranks: number, machine: MachineParameters): Design[] {
  const logarithmic = isPowerOfTwo(ranks)
    ? (["exchange", doubling] as const)
    : (["circulant", circulantGraph] as const);
  return divisorsOf(ranks).flatMap((rows) =>
    (["C", "A", "B"] as const).flatMap((inPlace) =>
      ALLOCATIONS.flatMap((allocation) =>
        [logarithmic, ["bucket", ring] as const].map((moves) =>
          designOf(shape, machine, { rows, columns: ranks / rows, inPlace, allocation, moves }),
        ),
      ),
    ),
  );
}
