import { gcd } from "../../ir/integers.ts";

/** Entry 0 is the constant, and entry u the coefficient of unknown u. Missing entries are zero. */
export type Row = number[];

/** Past these, elimination gives up and answers "maybe". */
const MOST_ROWS = 400;
const LARGEST_ENTRY = 2 ** 44;

/**
 * False only if no integers make every equality zero and every inequality at least zero. Equalities are solved exactly
 * over the integers. Inequalities go through Fourier-Motzkin elimination, each rounded to its integer hull.
 */
export function mayBeSolvable(equalities: readonly Row[], inequalities: readonly Row[]): boolean {
  const width = Math.max(1, ...[...equalities, ...inequalities].map((row) => row.length));
  const padded = (row: Row): Row => Array.from({ length: width }, (_, u) => row[u] ?? 0);
  const pending = equalities.map(padded);
  let rows = inequalities.map(padded);
  while (pending.length > 0) {
    if ([...pending, ...rows].some(isHuge)) return true;
    if (!solveLast(pending, rows)) return false;
  }
  for (;;) {
    if (rows.length > MOST_ROWS || rows.some(isHuge)) return true;
    const tight = tighten(rows);
    if (!tight) return false;
    if (tight.length === 0) return true;
    rows = eliminate(tight, cheapestUnknown(tight));
  }
}

const isHuge = (row: Row): boolean => row.some((entry) => Math.abs(entry) > LARGEST_ENTRY);

/** One step of Euclid's algorithm on the last equality's columns; with one column left, substitutes its value. */
function solveLast(equalities: Row[], inequalities: Row[]): boolean {
  const row = equalities[equalities.length - 1];
  const unknowns = [...row.keys()].filter((u) => u > 0 && row[u] !== 0);
  if (unknowns.length === 0) return equalities.pop()![0] === 0;
  const pivot = unknowns.reduce((a, b) => (Math.abs(row[b]) < Math.abs(row[a]) ? b : a));
  const alone = unknowns.length === 1;
  if (alone && row[0] % row[pivot] !== 0) return false;
  const quotients = row.map((entry, u) => (u === pivot && !alone ? 0 : Math.trunc(entry / row[pivot])));
  for (const other of [...equalities, ...inequalities]) {
    const factor = other[pivot];
    quotients.forEach((quotient, u) => (other[u] -= quotient * factor));
  }
  return true;
}

/** Divides each row by its gcd and keeps the strongest of parallel rows. Undefined on a contradiction. */
function tighten(rows: readonly Row[]): Row[] | undefined {
  const strongest = new Map<string, Row>();
  for (const [constant, ...coefficients] of rows) {
    const divisor = coefficients.reduce(gcd, 0);
    if (divisor === 0 && constant < 0) return undefined;
    if (divisor === 0) continue;
    const direction = coefficients.map((coefficient) => coefficient / divisor);
    const [key, bound] = [direction.join(), Math.floor(constant / divisor)];
    if (bound < (strongest.get(key)?.[0] ?? Infinity)) strongest.set(key, [bound, ...direction]);
  }
  return [...strongest.values()];
}

function cheapestUnknown(rows: readonly Row[]): number {
  let [best, least] = [0, Infinity];
  for (let u = 1; u < rows[0].length; u++) {
    const [lower, upper] = [rows.filter((row) => row[u] > 0).length, rows.filter((row) => row[u] < 0).length];
    if (lower + upper > 0 && lower * upper < least) [best, least] = [u, lower * upper];
  }
  return best;
}

function eliminate(rows: readonly Row[], u: number): Row[] {
  const uppers = rows.filter((row) => row[u] < 0);
  return rows.flatMap((row) => {
    if (row[u] <= 0) return row[u] === 0 ? [row] : [];
    // A product too large to be exact makes the row huge, even where the difference would cancel.
    const combine = (a: number, b: number): number =>
      Number.isSafeInteger(a) && Number.isSafeInteger(b) ? a + b : Infinity;
    return uppers.map((upper) => row.map((entry, v) => combine(entry * -upper[u], upper[v] * row[u])));
  });
}
