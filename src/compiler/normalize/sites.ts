import { extentOf, storageOrder } from "../../ir/array.ts";
import { Refusal, type Span } from "../../ir/diagnostic.ts";
import { constant, read, scalarsIn } from "../../ir/expression.ts";
import type {
  Call,
  Dimension,
  Element,
  Expression,
  Loop,
  Program,
  Repeat,
  Statement,
  Variable,
} from "../../ir/program.ts";
import { allStatements, assignedIn } from "../../ir/statement.ts";
import { asIndex, countOf, difference, numberOf, product, sum, ZERO } from "./fold.ts";
import { mapWithRanges } from "./map-with-ranges.ts";
import type { Ranges } from "./ranges.ts";
import type { Body } from "./statements.ts";
import { allocatedBy, bytesOf, isFlat, storageOf, type Storage } from "./storage.ts";

const MOST_STUDIED_SIZES = 10;

/** Where storage is allocated, and how much room that takes. */
export interface Site {
  readonly storage: Storage;
  readonly call: Call;
  /** Wide enough for every allocation. Absent if elements are reached by offsets alone. */
  readonly dimensions?: readonly Dimension[];
  readonly length: number;
  /** Where each trip of some loops needs a block of its own: their trips, innermost first. */
  readonly extents: readonly number[];
  /** Which of those blocks is allocated now. */
  readonly number: Expression;
  /** Whether a block is allocated more than once. */
  readonly reused: boolean;
}

interface Cause {
  readonly name: string;
  readonly message: string;
  readonly span: Span;
  /** The headers of the loops that might show the size if they were unrolled, the likeliest first. */
  readonly loops: readonly Span[];
}

export class UnknownSize extends Refusal {
  constructor(
    readonly causes: readonly Cause[],
    /** The headers of the loops past which the position in the input is not known, though a later value is read. */
    readonly readers: readonly Span[],
  ) {
    const [{ message, span }] = causes;
    super([{ severity: "error", code: "unsupported", message, span }]);
  }
}

interface Allocation {
  readonly storage: Storage;
  readonly call: Call;
  readonly ranges: Ranges;
}

type Allocations = ReadonlyMap<Storage, readonly Allocation[]>;

export const total = (extents: readonly number[]): number => extents.reduce((a, b) => a * b, 1);

/** The sites of each group that has elements in use. */
export function measureSites(
  body: Body,
  elements: readonly Element[],
  language: Program["language"],
): Map<Storage, Site[]> {
  const used = (flat: boolean): Set<Storage | undefined> =>
    new Set(elements.filter((element) => isFlat(element) === flat).map((element) => storageOf(element)?.group));
  const [flat, asDeclared] = [used(true), used(false)];
  const groups = new Map<Storage, Allocation[]>();
  mapWithRanges(body, (statement, ranges) => {
    const storage = allocatedBy(statement);
    if (storage && (flat.has(storage.group) || asDeclared.has(storage.group))) {
      if (!groups.has(storage.group)) groups.set(storage.group, []);
      groups.get(storage.group)!.push({ storage, call: statement as Call, ranges });
    }
    return statement;
  });

  const causes: Cause[] = [];
  let byVariable: ReturnType<typeof loopsByVariable> | undefined;
  const sitesOf = (group: Storage, allocations: readonly Allocation[]): Site[] =>
    allocations.flatMap((allocation) => {
      const { storage, call, ranges } = allocation;
      const reusedLoops = reusedOver(allocation, groups, new Set());
      const own = ranges.levels.slice(reusedLoops).map(({ loop }) => loop);
      const copies = copiesOver(own, ranges);
      const isMerged = allocations.length > 1 || own.length > 0 || storage.alternates;
      const room = roomFor(allocation, language, flat.has(group) || isMerged, asDeclared.has(group));
      if (room && copies && !isStudy(allocation)) return { storage, call, ...room, ...copies, reused: reusedLoops > 0 };
      const { name } = storage;
      const message =
        room && !copies
          ? `only a run can tell how many times ${name} is allocated here; allocate in a loop with fixed bounds, or use one array`
          : `only a run can tell the size of ${name}; allocate it once, with the largest size that it needs`;
      const loops =
        room && !copies
          ? own.filter((loop) => !copiesOver([loop], ranges))
          : loopsBehind(allocation, (byVariable ??= loopsByVariable(body)));
      causes.push({ name, message, span: call.span, loops: loops.map(({ span }) => span) });
      return [];
    });
  const sites = new Map([...groups].map(([group, allocations]) => [group, sitesOf(group, allocations)]));
  if (causes.length > 0) throw new UnknownSize(causes, readersIn(body));
  return sites;
}

/**
 * Whether a short outermost loop tries a matrix at several sizes. Each size then deserves its own array: in one with
 * room for the largest, neither rows nor blocks would lie where they should.
 */
function isStudy({ storage, call, ranges }: Allocation): boolean {
  const loop = ranges.levels[0]?.loop;
  if (loop?.kind !== "loop" || storage.namedAt === Infinity) return false;
  const trips = numberOf(countOf(asIndex(loop.first), asIndex(loop.last), asIndex(loop.step))) ?? Infinity;
  const factors = call.operands.flatMap(scalarsIn);
  if (trips > MOST_STUDIED_SIZES || factors.length < 2) return false;
  const assigned = assignedIn([loop]);
  const inner = assignedIn(ranges.levels.slice(1, 2).map((level) => level.loop));
  return factors.every((factor) => assigned.has(factor) && !inner.has(factor));
}

function roomFor(
  { storage, call, ranges }: Allocation,
  language: Program["language"],
  flat: boolean,
  asDeclared: boolean,
): Pick<Site, "length" | "dimensions"> | undefined {
  const intervals = call.operands.map((operand) => ranges.ofExpression(operand));
  if (storage.rank === undefined) {
    const length = Math.min(Math.floor(intervals[0][1] / bytesOf(storage.type!)), ...storage.tails.keys());
    return Number.isFinite(length) ? { dimensions: storage.dimensions, length: Math.max(0, length) } : undefined;
  }
  const dimensions = Array.from({ length: storage.rank }, (_, d) => ({
    lower: intervals[2 * d][0],
    upper: intervals[2 * d + 1][1],
  }));
  const length = total(dimensions.map(extentOf));
  // An offset counts in the shape of the moment, which is the widest one only if just the last upper bound varies.
  const last = 2 * (storageOrder({ dimensions }, language).at(-1) ?? 0) + 1;
  const shapeVaries = flat && call.operands.some((bound, i) => i !== last && numberOf(bound) === undefined);
  if (!Number.isFinite(length) || (shapeVaries && asDeclared)) return undefined;
  return { length, dimensions: storage.rank === 0 || shapeVaries ? undefined : dimensions };
}

function readersIn(body: Body): Span[] {
  const statements = allStatements(body);
  const loops = statements.filter((statement) => statement.kind === "loop" || statement.kind === "repeat");
  const inLoops = new Set(allStatements(loops.flatMap((loop) => loop.body)));
  const needed = new Set<string>();
  const readers = new Set<Statement>();
  for (const statement of statements.toReversed()) {
    if (statement.kind !== "call" || statement.routine.output) continue;
    const { reads, writes } = statement.routine;
    if (inLoops.has(statement) && writes.some((part) => needed.has(part))) readers.add(statement);
    if (!inLoops.has(statement) && statement.result) for (const part of reads) needed.add(part);
  }
  return loops.filter((loop) => allStatements(loop.body).some((part) => readers.has(part))).map(({ span }) => span);
}

/** For each variable, the loops that assign it, from the outside in. */
function loopsByVariable(body: Body): Map<Variable, Set<Loop | Repeat>> {
  const loops = new Map<Variable, Set<Loop | Repeat>>();
  for (const loop of allStatements(body)) {
    if (loop.kind !== "loop" && loop.kind !== "repeat") continue;
    for (const variable of assignedIn([loop]))
      loops.set(variable, (loops.get(variable) ?? new Set<Loop | Repeat>()).add(loop));
  }
  return loops;
}

/** The loops that assign what a size is computed from, those around the allocation first; then the rest around it. */
function loopsBehind(
  { call, ranges }: Allocation,
  byVariable: ReadonlyMap<Variable, ReadonlySet<Loop | Repeat>>,
): (Loop | Repeat)[] {
  const deciding = new Set(call.operands.flatMap(scalarsIn).flatMap((source) => [...(byVariable.get(source) ?? [])]));
  const around = ranges.levels.map(({ loop }) => loop);
  return [...around.filter((loop) => deciding.has(loop)), ...deciding, ...around];
}

/** The number of loops around an allocation, from the outermost, whose trips can all use the same storage. */
function reusedOver(
  { storage: { group }, ranges }: Allocation,
  groups: Allocations,
  seen: ReadonlySet<Storage>,
): number {
  if (seen.has(group)) return 0;
  const tables = [...new Set([...group.holders].map((table) => table.group))].flatMap(
    (table) => groups.get(table) ?? [],
  );
  return tables.reduce((least, table) => {
    const shared = ranges.levels.filter(({ loop }, i) => loop === table.ranges.levels[i]?.loop).length;
    return Math.min(least, shared, reusedOver(table, groups, new Set([...seen, group])));
  }, ranges.levels.length);
}

function copiesOver(loops: readonly (Loop | Repeat)[], ranges: Ranges): Pick<Site, "extents" | "number"> | undefined {
  const extents: number[] = [];
  let number: Expression = ZERO;
  for (const loop of loops) {
    if (loop.kind !== "loop") return undefined;
    const [least, greatest] = ranges.ofExpression(read(loop.index));
    if (!Number.isFinite(greatest - least)) return undefined;
    extents.unshift(Math.max(1, greatest - least + 1));
    number = sum(product(number, constant(extents[0])), difference(asIndex(read(loop.index)), constant(least)));
  }
  return { extents, number };
}
