import type { ScalarVariable } from "../ir/program.ts";
import { isTerm } from "../ir/unit-builders.ts";
import type { Action, Handle, Procedure, Term, View } from "../ir/unit.ts";

/** The least and the greatest value. NaN stands for unknown. */
export type Range = readonly [number, number];

/** What the accesses to one array ask of it. */
export interface Need {
  readonly dimensions: Range[];
  /** For accesses that see it with another rank. */
  elements: number;
  /** If so, its first element has to be the one at the language's usual lower bound. */
  reshaped?: boolean;
}

/** An array as some view sees it. */
interface Sight {
  readonly need: Need;
  readonly offset: number;
  readonly lowers?: readonly number[];
}

const UNKNOWN: Range = [NaN, NaN];
const VISIT_LIMIT = 100;

export function hull(...ranges: (Range | undefined)[]): Range {
  const ends = ranges.flatMap((range) => range ?? []).filter(Number.isFinite);
  return ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : UNKNOWN;
}

/** Interval analysis of the subscripts in a fragment. It may ask for more than is used. */
export class Survey {
  /** The values in an array of integers, and the extent of an array that the fragment asks about. */
  data = UNKNOWN;
  /** Whether the fragment marks a measured region. */
  measures = false;
  private readonly ranges = new Map<ScalarVariable, Range>();
  private readonly indices = new Map<ScalarVariable, Range>();
  private readonly starts = new Map<ScalarVariable, { range: Range; trips: number }>();
  private readonly sights = new Map<Handle, Sight[]>();
  private readonly visits = new Map<Procedure, number>();
  private readonly origin: number;
  private trips = 1;
  /** Stands for the trips of a loop whose bounds cannot be read. */
  private largestSize = 1;

  constructor(needs: ReadonlyMap<Handle, Need>, origin: number) {
    for (const [handle, need] of needs) this.sights.set(handle, [{ need, offset: 0 }]);
    this.origin = origin;
  }

  walk(body: readonly Action[]): void {
    for (const action of body) {
      if (action.kind === "assign") this.assign(action.target, action.value);
      else if (action.kind === "point") this.point(action.target, action.value);
      else if (action.kind === "call") action.operands.forEach((operand) => this.range(operand));
      else if (action.kind === "measure") this.measures = true;
      else if (action.kind === "invoke") this.invoke(action);
      else if (action.kind === "repeat") this.loop(action.body, this.guardOf(action.body));
      else if (action.kind === "loop") {
        this.loop(action.body, [action.index, hull(this.range(action.first), this.range(action.last))]);
      } else if (action.kind === "if") {
        this.range(action.condition);
        this.walk([...action.body, ...action.otherwise]);
      }
    }
  }

  private assign(target: Term, value: Term): void {
    let range = this.range(value);
    if (target.kind !== "scalar") return void this.range(target);
    const { variable } = target;
    if (value.kind === "constant" && value.type === "int32") this.largestSize = Math.max(this.largestSize, range[1]);
    if (this.indices.has(variable)) return;
    const start = this.starts.get(variable) ?? { range: [0, 0], trips: 1 };
    const [left, step] = value.kind === "operation" && value.operator === "add" ? value.operands : [];
    if (left?.kind === "scalar" && left.variable === variable) {
      range = hull(start.range, [0, start.range[1] + (this.range(step)[1] * this.trips) / start.trips]);
    } else this.starts.set(variable, { range, trips: this.trips });
    this.ranges.set(variable, hull(this.ranges.get(variable), range));
  }

  private point(target: View, value: View): void {
    const [seen, others] = [this.see(value), this.see(target)];
    for (const { need, offset } of seen) {
      // A pointer that walks along its array.
      const step = offset - (others.find((other) => other.need === need)?.offset ?? offset);
      if (step > 0) need.elements = Math.max(need.elements, step * this.trips);
    }
    const kept = others.filter(({ need }) => !seen.some((sight) => sight.need === need));
    if (target.kind === "handle") this.sights.set(target, [...seen, ...kept]);
  }

  private invoke({ callee, arguments: given }: Action & { kind: "invoke" }): void {
    if (callee.kind !== "procedure") return;
    const { procedure } = callee;
    given.forEach((argument, i) => {
      const variable = procedure.parameters[i]?.variable;
      if (variable?.kind === "handle" && !isTerm(argument)) this.sights.set(variable, this.see(argument));
      else if (isTerm(argument) && variable?.kind === "scalar") this.ranges.set(variable, this.range(argument));
    });
    this.visits.set(procedure, (this.visits.get(procedure) ?? 0) + 1);
    if (this.visits.get(procedure)! <= VISIT_LIMIT) this.walk(procedure.body);
  }

  /** The index of a loop that starts by leaving unless `index < end`, or the like. */
  private guardOf([first]: readonly Action[]): [ScalarVariable, Range] | undefined {
    let test = first?.kind === "if" ? first.condition : undefined;
    while (test?.kind === "operation" && ["not", "and"].includes(test.operator)) test = test.operands[0];
    if (test?.kind !== "operation" || test.operands.length !== 2) return undefined;
    const [left, end] = test.operands;
    const index = left.kind === "operation" && left.operator === "convert" ? left.operands[0] : left;
    if (index.kind !== "scalar") return undefined;
    const [[least, most], start] = [this.range(end), this.starts.get(index.variable)?.range ?? [0, 0]];
    const strict = test.operator.endsWith("OrEqual") ? 0 : 1;
    return [
      index.variable,
      test.operator.startsWith("greater") ? [least + strict, start[1]] : [start[0], most - strict],
    ];
  }

  private loop(body: readonly Action[], counted?: [ScalarVariable, Range]): void {
    const { trips } = this;
    const [first, last] = counted?.[1] ?? UNKNOWN;
    if (counted) this.indices.set(...counted);
    this.trips *= Math.max(1, last - first + 1) || this.largestSize;
    this.walk(body);
    if (counted) this.indices.delete(counted[0]);
    this.trips = trips;
  }

  range(term: Term): Range {
    if (term.kind === "constant") return [Number(term.value), Number(term.value)];
    if (term.kind === "scalar") return this.indices.get(term.variable) ?? this.ranges.get(term.variable) ?? [0, 0];
    if (term.kind === "bound")
      return term.which === "lower" ? [this.origin, this.origin] : [this.data[1] + 1, this.data[1] + 1];
    if (term.kind === "access")
      this.touch(
        this.see(term.of),
        term.subscripts.map((subscript) => this.range(subscript)),
      );
    if (term.kind !== "operation") return this.data;
    const [a, b, c] = term.operands.map((operand) => this.range(operand));
    const corners = (combine: (x: number, y: number) => number): Range =>
      hull(...a.map((x): Range => [combine(x, b[0]), combine(x, b[1])]));
    const known: Partial<Record<typeof term.operator, () => Range>> = {
      convert: () => [Math.trunc(a[0]), Math.trunc(a[1])],
      negate: () => [-a[1], -a[0]],
      abs: () => [0, Math.max(-a[0], a[1])],
      add: () => [a[0] + b[0], a[1] + b[1]],
      subtract: () => [a[0] - b[1], a[1] - b[0]],
      multiply: () => corners((x, y) => x * y),
      divide: () => corners((x, y) => Math.trunc(x / y)),
      power: () => corners((x, y) => x ** y),
      shiftLeft: () => corners((x, y) => x * 2 ** y),
      shiftRight: () => corners((x, y) => Math.floor(x / 2 ** y)),
      min: () => corners(Math.min),
      max: () => corners(Math.max),
      remainder: () => [0, b[1] - 1],
      modulo: () => [0, b[1] - 1],
      bitAnd: () => [0, Math.min(a[1], b[1])],
      bitXor: () => [0, 2 ** Math.ceil(Math.log2(Math.max(a[1], b[1]) + 1)) - 1],
      select: () => hull(b, c),
    };
    return term.type === "bool" ? [0, 1] : (known[term.operator]?.() ?? this.data);
  }

  private see(view: View): Sight[] {
    if (view.kind === "handle") return this.sights.get(view) ?? [];
    if (view.kind === "rebase" || view.kind === "reshape") {
      const bounds =
        view.kind === "reshape" ? view.dimensions : view.lowers.map((lower) => ({ lower, upper: undefined }));
      const ranges = bounds.map(({ lower, upper }): Range => [this.range(lower)[0], this.range(upper ?? lower)[1]]);
      const seen = this.see(view.of).map((sight) => ({ ...sight, lowers: ranges.map(([lower]) => lower) }));
      this.touch(seen, ranges);
      return seen;
    }
    if (view.kind === "section") {
      const ends = view.subscripts.map((each) => (each.kind === "triplet" ? [each.first, each.last] : [each]));
      this.touch(
        this.see(view.of),
        ends.map((terms) => hull(...terms.map((term) => this.range(term)))),
      );
    }
    if (view.kind !== "address" || view.of.kind !== "access") return [];
    const { of, subscripts } = view.of;
    this.range(view.of);
    const ahead = (sight: Sight): number => this.range(subscripts[0])[1] - (sight.lowers?.[0] ?? this.origin);
    return subscripts.length === 1
      ? this.see(of).map((sight) => ({ need: sight.need, offset: sight.offset + ahead(sight) }))
      : [];
  }

  private touch(sights: readonly Sight[], subscripts: readonly Range[]): void {
    for (const { need, offset, lowers } of sights) {
      need.reshaped ||= !!lowers;
      const ranges = subscripts.map(([least, most], d): Range => {
        const shift = this.origin - (lowers?.[d] ?? this.origin) + (subscripts.length === 1 ? offset : 0);
        return [least + shift, most + shift];
      });
      if (need.dimensions.length === 0 || need.dimensions.length === ranges.length) {
        ranges.forEach((range, d) => (need.dimensions[d] = hull(need.dimensions[d], range)));
      } else {
        const elements = ranges.reduce((count, [, most]) => count * (most - this.origin + 1), 1);
        need.elements = hull([need.elements, elements])[1];
      }
    }
  }
}
