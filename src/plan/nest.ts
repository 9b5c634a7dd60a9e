import { countTrips } from "../ir/integers.ts";
import { coordinateOf, type GridAxis } from "../ir/layout.ts";
import type { Linear } from "../ir/linear.ts";
import type { ScalarVariable } from "../ir/program.ts";
import { clip, lastOf, rangeOf, rangesOf, valuesOf, type Range } from "../ir/range.ts";
import type { Value } from "../ir/value.ts";
import { deal, type Share } from "./deal.ts";
import { Form, Frame } from "./form.ts";
import { levelsOf, type Level, type NestShape } from "./levels.ts";

export type Scalars = ReadonlyMap<ScalarVariable, Value>;

const SAMPLES = 4;

/** What is decided by the indices down to some depth. */
interface Tests {
  readonly pins: readonly { readonly axis: GridAxis; readonly position: Form }[];
  readonly guards: readonly Form[];
}

interface Prepared extends Tests, Pick<Level, "stepped" | "idle"> {
  readonly bounds: readonly Form[];
}

type Visit = (rank: number, trips: number) => void;

/** The trips of a loop nest, split by the ranks that make them into boxes of one range for each index. */
export class Nest {
  /** Whether the images of one rank's boxes are sure not to overlap. */
  readonly isDisjoint: boolean;
  private readonly levels: readonly Prepared[];
  private readonly outside: Tests;
  private readonly subscripts: readonly Form[];
  private readonly frame: Frame;
  private readonly mostValues: number;
  /** By depth. An index that has a range holds its first value in the frame; one that is stepped has none. */
  private readonly ranges: (Range | undefined)[];

  constructor(shape: NestShape) {
    const { outside, levels } = levelsOf(shape);
    const indices = levels.map(({ index }) => index);
    this.frame = new Frame(indices);
    const formOf = (form: Linear): Form => new Form(form, indices, this.frame);
    const testsOf = ({ pins, guards }: typeof outside): Tests => ({
      pins: pins.map(({ axis, position }) => ({ axis, position: formOf(position) })),
      guards: guards.map(formOf),
    });
    this.outside = testsOf(outside);
    this.levels = levels.map((level) => ({
      ...testsOf(level),
      bounds: level.bounds.map(formOf),
      stepped: level.stepped,
      idle: level.idle,
    }));
    this.subscripts = shape.subscripts.map(formOf);
    this.mostValues = shape.precision === "sampled" ? SAMPLES : Infinity;
    this.ranges = levels.map(() => undefined);
    const tellsApart = ({ slopes, isLinear, mentions }: Form, depth: number): boolean =>
      slopes[depth] !== 0 && isLinear[depth] && mentions.filter(Boolean).length === 1;
    this.isDisjoint = levels.every(
      ({ idle }, depth) => idle || this.subscripts.some((form) => tellsApart(form, depth)),
    );
  }

  /** Calls `visit` for each box, with the lowest rank that makes its trips and their number. */
  forEachBox(scalars: Scalars, visit: Visit): void {
    this.frame.load(scalars);
    let rank = 0;
    for (const guard of this.outside.guards) if (guard.value() < 0) return;
    for (const { axis, position } of this.outside.pins) rank += axis.stride * coordinateOf(position.value(), axis);
    this.descend(0, rank, 1, visit);
  }

  /** During a visit: the values that one of the subscripts takes in the box. */
  image(subscript: number): Range[] {
    const form = this.subscripts[subscript];
    const { depth } = form;
    const range = depth >= 0 && this.ranges[depth];
    if (!range) return [rangeOf(form.value(), 1, 1)];
    if (form.isLinear[depth])
      return [rangeOf(this.valueAt(form, depth, range.first), range.count, form.slopes[depth] * range.step)];
    return rangesOf(valuesOf(range).map((value) => this.valueAt(form, depth, value)));
  }

  private descend(depth: number, rank: number, trips: number, visit: Visit): void {
    if (depth === this.levels.length) return visit(rank, trips);
    const level = this.levels[depth];
    let shares = this.tripsOf(level, depth);
    for (const { axis, position } of level.pins) shares = this.split(shares, position, axis, depth);
    for (const { coordinate, range } of level.idle && shares.length > 1 ? oneEach(shares) : shares) {
      const { first, count, step } = range;
      const taken = level.stepped ? Math.min(count, this.mostValues) : 1;
      for (let i = 0; i < taken; i++) {
        this.ranges[depth] = level.stepped ? undefined : range;
        this.frame.values[depth] = level.stepped ? first + step * Math.floor(((i + 0.5) * count) / taken) : first;
        this.descend(depth + 1, rank + coordinate, trips * (count / taken), visit);
      }
    }
    this.ranges[depth] = undefined;
  }

  /** Here a share's coordinate is what it adds to the rank. */
  private tripsOf({ bounds, guards }: Prepared, depth: number): Share[] {
    const step = bounds[2].value();
    const [first, last] = [this.extreme(bounds[0], -step, depth), this.extreme(bounds[1], step, depth)];
    const count = step === 0 ? 0 : countTrips(first, last, step);
    let ranges = count > 0 ? [rangeOf(first, count, step)] : [];
    for (const guard of guards) ranges = ranges.flatMap((range) => this.satisfying(guard, depth, range));
    return ranges.map((range) => ({ coordinate: 0, range }));
  }

  private satisfying(guard: Form, depth: number, range: Range): Range[] {
    if (this.ranges.some((outer, d) => outer && !guard.isLinear[d])) return [range];
    const most = (value: number): number => {
      this.frame.values[depth] = value;
      return this.extreme(guard, 1, depth);
    };
    if (!guard.isLinear[depth]) return rangesOf(valuesOf(range).filter((value) => most(value) >= 0));
    const slope = guard.slopes[depth];
    const root = -most(0) / slope;
    const kept = slope > 0 ? clip(range, Math.ceil(root), Infinity) : clip(range, -Infinity, Math.floor(root));
    return kept ? [kept] : [];
  }

  private split(shares: readonly Share[], position: Form, axis: GridAxis, depth: number): Share[] {
    const pieces: Share[] = [];
    for (const share of shares) {
      const dealt = position.isLinear[depth]
        ? deal(share.range, position.slopes[depth], this.valueAt(position, depth, 0), axis)
        : sorted(valuesOf(share.range), (value) => coordinateOf(this.valueAt(position, depth, value), axis));
      for (const { coordinate, range } of dealt)
        pieces.push({ coordinate: share.coordinate + coordinate * axis.stride, range });
    }
    return pieces;
  }

  /** The greatest value over the ranges above `depth` if `direction` is positive, else the least. */
  private extreme(form: Form, direction: number, depth: number): number {
    let value = form.value();
    for (let d = 0; d < depth; d++) {
      const range = this.ranges[d];
      if (!range || form.slopes[d] === 0) continue;
      value +=
        form.slopes[d] *
        ((form.slopes[d] * direction > 0 ? lastOf(range) : range.first) - Number(this.frame.values[d]));
    }
    return value;
  }

  private valueAt(form: Form, depth: number, value: number): number {
    this.frame.values[depth] = value;
    return form.value();
  }
}

function sorted(values: readonly number[], coordinateFor: (value: number) => number): Share[] {
  const lists = new Map<number, number[]>();
  for (const value of values) {
    const coordinate = coordinateFor(value);
    if (!lists.get(coordinate)?.push(value)) lists.set(coordinate, [value]);
  }
  return [...lists].flatMap(([coordinate, list]) => rangesOf(list).map((range) => ({ coordinate, range })));
}

function oneEach(shares: readonly Share[]): Share[] {
  return [...new Map(shares.map((share) => [share.coordinate, share])).values()];
}
