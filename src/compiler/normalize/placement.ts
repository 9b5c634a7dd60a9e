import { extentOf, storageOrder, stridesOf } from "../../ir/array.ts";
import { refuse } from "../../ir/diagnostic.ts";
import { constant, read } from "../../ir/expression.ts";
import type { Call, Dimension, Element, Expression, Program, Statement } from "../../ir/program.ts";
import { allStatements } from "../../ir/statement.ts";
import { zeroOf } from "../../ir/value.ts";
import { asIndex, difference, numberOf, ONE, product, rewrite, sum, ZERO } from "./fold.ts";
import { promised } from "./promise.ts";
import { mapWithRanges, type Ranges } from "./ranges.ts";
import { assignment, mapStatements, partsOf, temporary, withExpressions, type Body } from "./statements.ts";
import { allocatedBy, bytesOf, isFlat, NULL_ADDRESS, storageOf, type Storage } from "./storage.ts";

type Language = Program["language"];

/** How the allocations of a group lie in one array: side by side, in blocks of one length. */
export interface Placement {
  readonly members: readonly Storage[];
  readonly block: number;
  /** Of a block, if all members were declared alike. */
  readonly dimensions?: readonly Dimension[];
  /** The extents over which the blocks are arranged, fastest first. */
  readonly outer: readonly number[];
}

export type Placements = ReadonlyMap<Storage, Placement>;

interface Site {
  readonly storage: Storage;
  readonly call: Call;
  /** Where it is allocated. */
  readonly ranges: Ranges;
  /** Wide enough for every allocation. */
  readonly dimensions?: readonly Dimension[];
  readonly length: number;
}

const total = (extents: readonly number[]): number => extents.reduce((a, b) => a * b, 1);
const sameLists = (lists: readonly unknown[]): boolean => new Set(lists.map((list) => JSON.stringify(list))).size === 1;

/** Gives every allocation its size and its place in its group, and puts that place for its base. */
export function place(body: Body, language: Language): { body: Body; placements: Placements } {
  const elements = allStatements(body)
    .flatMap(partsOf)
    .filter((part) => part.kind === "element");
  const used = (flat: boolean): Set<Storage | undefined> =>
    new Set(elements.filter((element) => isFlat(element) === flat).map((element) => storageOf(element)?.group));
  const [usedFlat, usedAsDeclared] = [used(true), used(false)];
  const groups = new Map<Storage, Site[]>();
  mapWithRanges(body, (statement, ranges) => {
    const storage = allocatedBy(statement);
    const group = storage?.group;
    if (group && (usedFlat.has(group) || usedAsDeclared.has(group))) {
      const site = measure(
        storage,
        statement as Call,
        ranges,
        language,
        usedFlat.has(group),
        usedAsDeclared.has(group),
      );
      groups.set(group, [...(groups.get(group) ?? []), site]);
    }
    return statement;
  });

  const placements = new Map<Storage, Placement>();
  const allocations = new Map<Storage, Body>();
  const flattened = new Map<Storage, Site>();
  for (const [group, sites] of groups) {
    const block = Math.max(...sites.map(({ length }) => length));
    const copies = sites.map((site) => copiesOf(site, reusedOver(site, groups, new Set())));
    const counts = copies.map(({ extents }) => total(extents));
    const count = counts.reduce((a, b) => a + b);
    if (block * count >= 2 ** 31)
      refuse("limit", `${sites[0].storage.name} has 2^31 elements or more; use a smaller size`, sites[0].call.span);
    const outer = sameLists(copies.map(({ extents }) => extents)) ? [...copies[0].extents, sites.length] : [count];
    const dimensions = sameLists(sites.map((site) => site.dimensions)) ? sites[0].dimensions : undefined;
    placements.set(group, {
      members: sites.map(({ storage }) => storage),
      block,
      dimensions,
      outer: outer.filter((extent) => extent > 1),
    });
    let start = 0;
    sites.forEach((site, i) => {
      const { storage, call } = site;
      const base = product(constant(group.aligned ? 1 : block), sum(constant(start), copies[i].number));
      const stale = storage.type === "pointer" || site.ranges.levels.length > copies[i].extents.length;
      allocations.set(storage, [
        assignment(call.result!, base, call.span),
        ...(storage.zeroed && stale ? [clear(site)] : []),
      ]);
      if (count > 1 || storage.type === "pointer") flattened.set(storage, site);
      start += counts[i];
    });
  }
  for (const element of elements) {
    const storage = storageOf(element);
    if (storage && !placements.has(storage.group))
      refuse("runtime", "this pointer has not been given an array to point at", element.span);
  }

  const flatten = (part: Expression): Expression => {
    const site = part.kind === "element" && !isFlat(part) && flattened.get(storageOf(part)!);
    return site
      ? site.storage.element([read(site.call.result!), offsetOf(part, site.dimensions!, language)], true, part.span)
      : part;
  };
  const placed = mapStatements(body, (statement) => {
    const storage = allocatedBy(statement);
    return storage
      ? (allocations.get(storage) ?? [])
      : withExpressions(statement, (expression) => rewrite(expression, flatten));
  });
  return { body: placed, placements };
}

/** Of an element that has the subscripts that its array was declared with. */
export function offsetOf(
  { subscripts, span }: Element,
  dimensions: readonly Dimension[],
  language: Language,
): Expression {
  const [strides, slowest] = [stridesOf({ dimensions }, language), storageOrder({ dimensions }, language).at(-1)];
  return dimensions.reduce<Expression>((offset, dimension, d) => {
    const index = difference(subscripts[d], constant(dimension.lower));
    return sum(
      offset,
      product(constant(strides[d]), d === slowest ? index : promised(index, extentOf(dimension), span)),
    );
  }, ZERO);
}

function measure(
  storage: Storage,
  call: Call,
  ranges: Ranges,
  language: Language,
  flat: boolean,
  asDeclared: boolean,
): Site {
  const intervals = call.operands.map((operand) => ranges.ofExpression(operand));
  const site = { storage, call, ranges };
  const unknown = (): never =>
    refuse(
      "unsupported",
      `only a run can tell the size of ${storage.name}; allocate it once, with the largest size that it needs`,
      call.span,
    );
  if (storage.rank === undefined) {
    const length = Math.floor(intervals[0][1] / bytesOf(storage.type!));
    return Number.isFinite(length)
      ? { ...site, dimensions: storage.dimensions, length: Math.max(0, length) }
      : unknown();
  }
  const dimensions = Array.from({ length: storage.rank }, (_, d) => ({
    lower: intervals[2 * d][0],
    upper: intervals[2 * d + 1][1],
  }));
  const length = total(dimensions.map(extentOf));
  if (!Number.isFinite(length)) unknown();
  // An offset counts in the shape of the moment, which is the widest one only if just the last upper bound varies.
  const last = 2 * (storageOrder({ dimensions }, language).at(-1) ?? 0) + 1;
  const shapeVaries = call.operands.some((bound, i) => i !== last && numberOf(bound) === undefined);
  if (shapeVaries && flat && asDeclared) unknown();
  return { ...site, length, dimensions: storage.rank === 0 || (shapeVaries && flat) ? undefined : dimensions };
}

/** The number of loops around an allocation, from the outermost, whose trips can all use the same storage. */
function reusedOver(
  { storage, ranges }: Site,
  groups: ReadonlyMap<Storage, readonly Site[]>,
  seen: ReadonlySet<Storage>,
): number {
  const { group } = storage;
  if (seen.has(group)) return 0;
  const tables = [...new Set([...group.holders].map((table) => table.group))].flatMap(
    (table) => groups.get(table) ?? [],
  );
  return tables.reduce((least, table) => {
    const shared = ranges.levels.filter(({ loop }, i) => loop === table.ranges.levels[i]?.loop).length;
    return Math.min(least, shared, reusedOver(table, groups, new Set([...seen, group])));
  }, ranges.levels.length);
}

/** Over the other loops, each trip has a block of its own. The extents are fastest first. */
function copiesOf({ storage, call, ranges }: Site, reused: number): { extents: number[]; number: Expression } {
  const extents: number[] = [];
  let number: Expression = ZERO;
  for (const { loop } of ranges.levels.slice(reused)) {
    const [least, greatest] = loop.kind === "loop" ? ranges.ofExpression(read(loop.index)) : [0, Infinity];
    if (loop.kind !== "loop" || !Number.isFinite(greatest - least)) {
      const message = `only a run can tell how many times ${storage.name} is allocated here`;
      return refuse("unsupported", `${message}; allocate in a loop with fixed bounds, or use one array`, call.span);
    }
    extents.unshift(Math.max(1, greatest - least + 1));
    number = sum(product(number, constant(extents[0])), difference(asIndex(read(loop.index)), constant(least)));
  }
  return { extents, number };
}

function clear({ storage, call: { result, span }, length }: Site): Statement {
  const index = temporary("k");
  const target = storage.element([read(result!), read(index)], true, span);
  const value = storage.type === "pointer" ? NULL_ADDRESS : constant(zeroOf(target.type), target.type);
  return {
    kind: "loop",
    index,
    first: ZERO,
    last: constant(length - 1),
    step: ONE,
    body: [{ kind: "assign", target, value, span }],
    span,
  };
}

/** The position of a flat element in its group. */
export function addressOf(element: Element, placements: Placements): Expression {
  const { group } = storageOf(element)!;
  const [base, offset] = element.subscripts;
  return sum(product(constant(group.aligned ? placements.get(group)!.block : 1), base), offset);
}
