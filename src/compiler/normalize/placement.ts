import { extentOf, storageOrder, stridesOf } from "../../ir/array.ts";
import { refuse } from "../../ir/diagnostic.ts";
import { constant, read } from "../../ir/expression.ts";
import type { Dimension, Element, Expression, Program, Statement } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import { allStatements } from "../../ir/statement.ts";
import { zeroOf } from "../../ir/value.ts";
import { difference, ONE, product, rewrite, sum, ZERO } from "./fold.ts";
import { promised } from "./promise.ts";
import { measureSites, total, type Site } from "./sites.ts";
import { assignment, mapStatements, partsOf, temporary, withExpressions, type Body } from "./statements.ts";
import { allocatedBy, isFlat, NULL_ADDRESS, storageOf, type Storage } from "./storage.ts";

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

const allSame = (lists: readonly unknown[]): boolean => new Set(lists.map((list) => JSON.stringify(list))).size === 1;
const planesOf = ({ storage, reused }: Site): number => (storage.alternates && reused ? 2 : 1);

/** Gives every allocation its place in its group, and puts that place for its base. */
export function place(body: Body, language: Language): { body: Body; placements: Placements; remarks: Remark[] } {
  const elements = allStatements(body)
    .flatMap(partsOf)
    .filter((part) => part.kind === "element");
  const placements = new Map<Storage, Placement>();
  const allocations = new Map<Storage, Body>();
  const flattened = new Map<Storage, Site>();
  const start: Statement[] = [];
  const remarks: Remark[] = [];
  for (const [group, sites] of measureSites(body, elements, language)) {
    const placement = arrange(sites);
    placements.set(group, placement);
    let blocks = 0;
    for (const site of sites) {
      const { storage, call, extents } = site;
      const { span } = call;
      if (storage.namedAt < Infinity && call.operands.some((operand) => operand.kind !== "constant")) {
        const message = `The size of ${storage.name} is not fixed, so it is laid out for the most that it could need: ${site.length} elements.`;
        remarks.push({ pass: "normalize", applied: false, span, message });
      }
      const statements: Statement[] = [];
      let number = sum(constant(blocks), site.number);
      if (planesOf(site) === 2) {
        const side = temporary(`${storage.name}_side`);
        start.push(assignment(side, ONE, span));
        statements.push(assignment(side, difference(ONE, read(side)), span));
        number = sum(number, product(constant(total(extents)), read(side)));
      }
      statements.push(assignment(call.result!, product(constant(group.aligned ? 1 : placement.block), number), span));
      if (storage.zeroed && (site.reused || storage.type === "pointer")) statements.push(clear(site));
      allocations.set(storage, statements);
      if (placement.outer.length > 0 || storage.type === "pointer") flattened.set(storage, site);
      blocks += planesOf(site) * total(extents);
    }
  }
  const stray = elements.find((element) => storageOf(element) && !placements.has(storageOf(element)!.group));
  if (stray) refuse("runtime", "this pointer has not been given an array to point at", stray.span);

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
  return { body: [...start, ...placed], placements, remarks };
}

function arrange(sites: readonly Site[]): Placement {
  const [{ storage, call, extents, dimensions }] = sites;
  const block = sites.reduce((longest, { length }) => Math.max(longest, length), 0);
  const count = sites.reduce((blocks, site) => blocks + planesOf(site) * total(site.extents), 0);
  if (block * count >= 2 ** 31)
    refuse("limit", `${storage.name} has 2^31 elements or more; use a smaller size`, call.span);
  const outer = allSame(sites.map((site) => site.extents)) ? [...extents, count / total(extents)] : [count];
  return {
    members: sites.map((site) => site.storage),
    block,
    dimensions: allSame(sites.map((site) => site.dimensions)) ? dimensions : undefined,
    outer: outer.filter((extent) => extent > 1),
  };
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

/** The position of a flat element in its group. */
export function addressOf(element: Element, placements: Placements): Expression {
  const { group } = storageOf(element)!;
  const [base, offset] = element.subscripts;
  return sum(product(constant(group.aligned ? placements.get(group)!.block : 1), base), offset);
}
