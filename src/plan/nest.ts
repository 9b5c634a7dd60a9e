import { evaluate, scalarsIn } from "../ir/expression.ts";
import { coordinateOf, type Home, type Pin } from "../ir/layout.ts";
import { coefficientOf, isLinearIn, linearize, scalarsOfLinear, type Linear } from "../ir/linear.ts";
import type { Loop, ScalarVariable } from "../ir/program.ts";
import { clip, lastOf, rangeOf, rangesOf, valuesOf, type Range } from "../ir/range.ts";
import { expressionsOf } from "../ir/statement.ts";
import type { Value } from "../ir/value.ts";
import { deal, type Share } from "./deal.ts";

export type Scalars = Map<ScalarVariable, Value>;

export interface NestShape {
  /** Outermost first. */
  readonly loops: readonly Loop[];
  readonly home: Home;
  /** Each is at least zero in the trips that matter. */
  readonly guards: readonly Linear[];
  /** The forms that will be asked for with `image`. */
  readonly subscripts: readonly Linear[];
  /** How to take a bound that depends on an outer index: at its widest, for every value, or for a sample of them. */
  readonly precision: "widest" | "exact" | "sampled";
}

const SAMPLES = 6;

interface Level {
  readonly index: ScalarVariable;
  readonly bounds: readonly Linear[];
  /** Those whose innermost index is this one. */
  readonly pins: readonly Pin[];
  readonly guards: readonly Linear[];
  /** Whether its values are taken one by one, because something cannot be worked out for a whole range of them. */
  readonly stepped: boolean;
}

/** The trips of a loop nest, split by the ranks that make them into boxes of one range for each index. */
export class Nest {
  private readonly levels: readonly Level[];
  private readonly outside: Pick<Level, "pins" | "guards">;
  private readonly ranges = new Map<ScalarVariable, Range>();
  private readonly mostValues: number;
  private scalars: Scalars = new Map();

  constructor(shape: NestShape) {
    const depthOf = (form: Linear): number => shape.loops.findLastIndex(({ index }) => mentions(form, index));
    const at = (depth: number): Pick<Level, "pins" | "guards"> => ({
      pins: shape.home.filter(({ position }) => depthOf(position) === depth),
      guards: shape.guards.filter((guard) => depthOf(guard) === depth),
    });
    this.mostValues = shape.precision === "sampled" ? SAMPLES : Infinity;
    this.outside = at(-1);
    this.levels = shape.loops.map((loop, depth) => {
      const { index } = loop;
      const forms = [...shape.subscripts, ...shape.home.map(({ position }) => position)];
      const stepped =
        shape.subscripts.filter((form) => mentions(form, index)).length > 1 ||
        forms.some((form) => mentions(form, index) && depthOf(form) > depth) ||
        shape.loops.slice(depth + 1).some((inner) => needsEachValue(inner, index, shape.precision !== "widest"));
      return { index, bounds: expressionsOf(loop).map(linearize), stepped, ...at(depth) };
    });
  }

  /** Calls `visit` for each box, with the lowest rank that makes its trips and their number. */
  forEachBox(scalars: Scalars, visit: (rank: number, trips: number) => void): void {
    this.scalars = scalars;
    if (this.outside.guards.some((guard) => this.valueOf(guard) < 0)) return;
    const rank = this.outside.pins.reduce(
      (sum, { axis, position }) => sum + axis.stride * coordinateOf(this.valueOf(position), axis),
      0,
    );
    this.descend(0, rank, 1, visit);
  }

  /** During a visit: the values that a subscript takes in the box. */
  image(form: Linear): Range[] {
    for (const [index, range] of this.ranges) {
      if (!mentions(form, index)) continue;
      if (!isLinearIn(form, index)) return rangesOf(valuesOf(range).map((value) => this.valueAt(form, index, value)));
      return [rangeOf(this.valueAt(form, index, range.first), range.count, coefficientOf(form, index) * range.step)];
    }
    return [rangeOf(this.valueOf(form), 1, 1)];
  }

  private descend(depth: number, rank: number, trips: number, visit: (rank: number, trips: number) => void): void {
    const level = this.levels[depth];
    if (!level) return visit(rank, trips);
    const { index } = level;
    let parts = this.tripsOf(level).map((range) => ({ rank, range }));
    for (const pin of level.pins) {
      parts = parts.flatMap((part) =>
        this.share(part.range, pin, index).map(({ coordinate, range }) => ({
          rank: part.rank + coordinate * pin.axis.stride,
          range,
        })),
      );
    }
    for (const part of parts) {
      if (level.stepped) {
        const { first, count, step } = part.range;
        const taken = Math.min(count, this.mostValues);
        for (let i = 0; i < taken; i++) {
          this.scalars.set(index, first + step * Math.floor(((i + 0.5) * count) / taken));
          this.descend(depth + 1, part.rank, trips * (count / taken), visit);
        }
      } else {
        this.ranges.set(index, part.range);
        this.descend(depth + 1, part.rank, trips * part.range.count, visit);
      }
    }
    this.ranges.delete(index);
  }

  private tripsOf({ index, bounds, guards }: Level): Range[] {
    const step = this.valueOf(bounds[2]);
    const [first, last] = [this.extreme(bounds[0], -step), this.extreme(bounds[1], step)];
    const count = step === 0 ? 0 : Math.floor((last - first) / step) + 1;
    let ranges = count > 0 ? [rangeOf(first, count, step)] : [];
    for (const guard of guards) ranges = ranges.flatMap((range) => this.satisfying(guard, index, range));
    return ranges;
  }

  private satisfying(guard: Linear, index: ScalarVariable, range: Range): Range[] {
    if ([...this.ranges.keys()].some((outer) => !isLinearIn(guard, outer))) return [range];
    const most = (value: number): number => {
      this.scalars.set(index, value);
      return this.extreme(guard, 1);
    };
    if (!isLinearIn(guard, index)) return rangesOf(valuesOf(range).filter((value) => most(value) >= 0));
    const slope = coefficientOf(guard, index);
    const root = -most(0) / slope;
    const kept = slope > 0 ? clip(range, Math.ceil(root), Infinity) : clip(range, -Infinity, Math.floor(root));
    return kept ? [kept] : [];
  }

  private share(range: Range, { axis, position }: Pin, index: ScalarVariable): Share[] {
    if (isLinearIn(position, index))
      return deal(range, coefficientOf(position, index), this.valueAt(position, index, 0), axis);
    const values = new Map<number, number[]>();
    for (const value of valuesOf(range)) {
      const coordinate = coordinateOf(this.valueAt(position, index, value), axis);
      if (!values.has(coordinate)) values.set(coordinate, []);
      values.get(coordinate)!.push(value);
    }
    return [...values].flatMap(([coordinate, list]) => rangesOf(list).map((piece) => ({ coordinate, range: piece })));
  }

  /** The greatest value over the ranges so far if `direction` is positive, else the least. */
  private extreme({ constant, terms }: Linear, direction: number): number {
    let sum = constant;
    for (const { atom, coefficient } of terms) {
      const range = direction !== 0 && atom.kind === "scalar" && this.ranges.get(atom.variable);
      if (range) sum += coefficient * (coefficient * direction > 0 ? lastOf(range) : range.first);
      else sum += coefficient * Number(evaluate(atom, (variable) => this.scalars.get(variable)!));
    }
    return sum;
  }

  private valueOf(form: Linear): number {
    return this.extreme(form, 0);
  }

  private valueAt(form: Linear, index: ScalarVariable, value: number): number {
    this.scalars.set(index, value);
    return this.valueOf(form);
  }
}

function mentions({ terms }: Linear, index: ScalarVariable): boolean {
  return terms.some(({ atom }) => (atom.kind === "scalar" ? atom.variable === index : scalarsIn(atom).includes(index)));
}

/** Whether a loop's trips can only be found for one value of an outer index at a time. */
function needsEachValue(loop: Loop, index: ScalarVariable, exact: boolean): boolean {
  const [first, last, step] = expressionsOf(loop).map(linearize);
  if (exact) return [first, last, step].some((form) => mentions(form, index));
  const isUnitStep = step.terms.length === 0 && Math.abs(step.constant) === 1;
  return (
    mentions(step, index) ||
    !isLinearIn(first, index) ||
    !isLinearIn(last, index) ||
    (!isUnitStep && mentions(first, index))
  );
}

/** The scalars from outside the nest on which its boxes depend. */
export function parametersOf({ loops, home, guards, subscripts }: NestShape): ScalarVariable[] {
  const forms = [
    ...loops.flatMap(expressionsOf).map(linearize),
    ...home.map(({ position }) => position),
    ...guards,
    ...subscripts,
  ];
  return forms.flatMap(scalarsOfLinear).filter((variable) => !loops.some(({ index }) => index === variable));
}
