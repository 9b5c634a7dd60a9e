import { extentOf, storageOrder } from "../../ir/array.ts";
import { constant, read } from "../../ir/expression.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { ArrayVariable, Dimension, Element, Expression, Loop, Program, Statement } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import { arrayOf } from "./arrays.ts";
import { guessExtents, loopOverRows, split, type Use } from "./delinearize.ts";
import {
  difference,
  expressionOf,
  fold,
  numberOf,
  ONE,
  product,
  simplify,
  sum,
  withoutPromises,
  ZERO,
} from "./fold.ts";
import { addressOf, offsetOf, type Placement, type Placements } from "./placement.ts";
import { propagate } from "./propagate.ts";
import { prune } from "./prune.ts";
import { mapWithRanges } from "./map-with-ranges.ts";
import type { Ranges } from "./ranges.ts";
import { total } from "./sites.ts";
import { assignment, withExpressions, type Body } from "./statements.ts";
import { isFlat, storageOf, type Storage } from "./storage.ts";

/** Each round splits a loop in two, and no array is likely to have more dimensions than this. */
const MOST_ROUNDS = 4;

type Replace = (element: Element, group: Storage, ranges: Ranges) => Expression;

function mapElements(body: Body, replace: Replace): Statement[] {
  return mapWithRanges(body, (statement, outer) =>
    withExpressions(statement, (expression) =>
      outer.rewrite(expression, (part, ranges) => {
        const storage = storageOf(part);
        return storage ? replace(part as Element, storage.group, ranges) : part;
      }),
    ),
  );
}

/** Makes an array of each group of storage, with the dimensions that it was declared with or that its uses show. */
export function recoverDimensions(
  program: Body,
  placements: Placements,
  language: Program["language"],
): { body: Body; arrays: ReadonlyMap<Storage, ArrayVariable>; remarks: Remark[] } {
  const recovery = new Recovery(placements, language);
  let body = program;
  for (let round = 0; round < MOST_ROUNDS; round++) {
    recovery.guess(body);
    const rows = recovery.loopsOverRows(body);
    if (rows.size === 0) break;
    body = prune(
      propagate(
        mapWithRanges(body, (statement, _, original) =>
          rows.has(original) ? nest(statement as Loop, rows.get(original)!) : statement,
        ),
      ),
    );
  }
  return { body: recovery.rewrite(body), arrays: recovery.arrays, remarks: recovery.remarks };
}

/** The same trips in the same order, as rows and columns. */
function nest(loop: Loop, extent: number): Body {
  const { index, span } = loop;
  const [first, last] = [numberOf(loop.first)!, numberOf(loop.last)!];
  const [row, column] = ["row", "column"].map((part) => ({
    ...index,
    name: `${index.name}_${part}`,
    type: "int32" as const,
  }));
  const position = sum(sum(product(constant(extent), read(row)), read(column)), constant(first));
  const body = [assignment(index, fold("convert", index.type, position), span), ...loop.body];
  const columns: Loop = { ...loop, index: column, first: ZERO, last: constant(extent - 1), step: ONE, body };
  return [
    { ...columns, index: row, last: constant((last + 1 - first) / extent - 1), body: [columns] },
    assignment(index, constant(last + 1, index.type), span),
  ];
}

class Recovery {
  readonly remarks: Remark[] = [];
  /** Of a block of each group whose dimensions have been found from its uses, in source order. */
  private readonly recovered = new Map<
    Storage,
    { readonly origin: number; readonly dimensions: readonly Dimension[] }
  >();
  readonly arrays = new Map<Storage, ArrayVariable>();
  private readonly divided = new Set<Storage>();

  constructor(
    private readonly placements: Placements,
    private readonly language: Program["language"],
  ) {}

  guess(body: Body): void {
    const uses = new Map<Storage, Use[]>();
    mapElements(body, (element, group, ranges) => {
      const { dimensions, members } = this.placements.get(group)!;
      const isSettled =
        this.recovered.has(group) ||
        (dimensions?.length ?? 1) > 1 ||
        members.some(({ mapping, moves }) => mapping || moves);
      if (isSettled) return element;
      if (!uses.has(group)) uses.set(group, []);
      uses.get(group)!.push({ offset: this.positionOf(element, group).offset, ranges });
      return element;
    });
    for (const [group, list] of uses) {
      const { block, outer } = this.placements.get(group)!;
      const canResize = group.aligned || outer.length === 0;
      // Numerical Recipes leaves the first element unused, which puts every row out by one.
      const unused = list.reduce((least, { offset, ranges }) => Math.min(least, ranges.ofExpression(offset)[0]), block);
      for (const origin of canResize && unused > 0 ? [0, unused] : [0]) {
        const shifted = list.map(({ offset, ranges }) => ({ offset: difference(offset, constant(origin)), ranges }));
        const extents = guessExtents(shifted, block - origin);
        const rows = (block - origin) / total(extents);
        if (extents.length === 0 || !(canResize || Number.isInteger(rows))) continue;
        this.recovered.set(group, { origin, dimensions: this.dimensionsFrom([...extents, Math.ceil(rows)]) });
        break;
      }
    }
  }

  /** With the length of a row. */
  loopsOverRows(body: Body): Map<Statement, number> {
    const rows = new Map<Statement, number>();
    mapElements(body, (element, group, ranges) => {
      this.subscriptsOf(element, group, ranges, (offset, extent) => {
        const loop = loopOverRows(offset, extent, ranges);
        if (loop && !rows.has(loop)) rows.set(loop, extent);
      });
      return element;
    });
    return rows;
  }

  rewrite(body: Body): Body {
    return mapElements(body, (element, group, ranges) => {
      const array = this.arrayFor(group);
      const subscripts = this.subscriptsOf(element, group, ranges, () => {
        if (this.divided.has(group)) return;
        this.divided.add(group);
        const message = `This subscript of ${array.name} may run from one row into the next, so its row and column are found by division.`;
        this.remarks.push({ pass: "normalize", applied: false, span: element.span, message });
      });
      return { ...element, array, subscripts };
    });
  }

  private dimensionsFrom(fastestFirst: readonly number[]): Dimension[] {
    const lower = this.language === "c" ? 0 : 1;
    const dimensions = fastestFirst.map((extent) => ({ lower, upper: lower + extent - 1 }));
    return this.language === "c" ? dimensions.reverse() : dimensions;
  }

  private arrayFor(group: Storage): ArrayVariable {
    if (this.arrays.has(group)) return this.arrays.get(group)!;
    const placement = this.placements.get(group)!;
    const model = placement.members[0].like?.group;
    const like = model && model !== group && this.placements.has(model) ? this.arrayFor(model) : undefined;
    const { array, remarks } = arrayOf(group, this.placements, this.blockOf(group, placement), like, this.language);
    this.arrays.set(group, array);
    this.remarks.push(...remarks);
    return array;
  }

  private blockOf(group: Storage, { dimensions, block }: Placement): readonly Dimension[] {
    return this.recovered.get(group)?.dimensions ?? dimensions ?? this.dimensionsFrom([block]);
  }

  /** With a base, the offset lies within that block. */
  private positionOf(element: Element, group: Storage): { base?: Expression; offset: Expression } {
    if (!isFlat(element))
      return { base: ZERO, offset: offsetOf(element, this.placements.get(group)!.dimensions!, this.language) };
    const [base, offset] = element.subscripts;
    return group.aligned ? { base, offset } : { offset: addressOf(element, this.placements) };
  }

  private subscriptsOf(
    element: Element,
    group: Storage,
    ranges: Ranges,
    onDivision: (offset: Linear, extent: number) => void,
  ): Expression[] {
    const clean = (subscript: Expression): Expression => simplify(withoutPromises(subscript));
    if (!isFlat(element) && !this.recovered.has(group)) return element.subscripts.map(clean);
    const placement = this.placements.get(group)!;
    const dimensions = this.blockOf(group, placement);
    const inner = storageOrder({ dimensions }, this.language).map((d) => dimensions[d]);
    const outer = placement.outer.map((extent) => ({ lower: 0, upper: extent - 1 }));
    const spread = (position: Expression, over: readonly Dimension[]): Expression[] => {
      let rest = linearize(position);
      return over.map((dimension, d) => {
        const extent = Math.max(1, extentOf(dimension));
        const { within, beyond, plain } =
          d === over.length - 1 ? { within: rest, beyond: rest, plain: true } : split(rest, extent, ranges);
        if (!plain) onDivision(rest, extent);
        rest = beyond;
        return clean(sum(expressionOf(within), constant(dimension.lower)));
      });
    };
    const { base, offset } = this.positionOf(element, group);
    const position = difference(offset, constant(this.recovered.get(group)?.origin ?? 0));
    const subscripts = base
      ? [...spread(position, inner), ...spread(base, outer)]
      : spread(position, [...inner, ...outer]);
    return this.language === "c" ? subscripts.reverse() : subscripts;
  }
}
