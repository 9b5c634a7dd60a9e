import { read } from "../../ir/expression.ts";
import type { Home, Layout, Pin } from "../../ir/layout.ts";
import { addLinear, coefficientOf, isLinearIn, linearize, scalarsOfLinear, type Linear } from "../../ir/linear.ts";
import type { ScalarVariable } from "../../ir/program.ts";
import type { Need } from "../../ir/spmd.ts";
import { levelsOf, type Level, type NestShape } from "../../plan/levels.ts";
import type { Context } from "./context.ts";

export function shapeOf({ loops, guards, element }: Need, home: Home): NestShape {
  return { loops, home, guards, subscripts: element.subscripts.map(linearize), precision: "widest" };
}

/** C that goes through the boxes of elements that one home reads, as `Nest` does, and states each as a need. */
export class NeedWriter {
  private readonly cx: Context;
  private readonly shape: NestShape;
  /** Code for the range of each index that stands for a whole range of trips. */
  private readonly ranges = new Map<ScalarVariable, string>();
  private readonly coordinates = new Map<Pin, string>();
  /** Each governs the next. */
  private readonly heads: string[] = [];

  constructor(cx: Context, shape: NestShape) {
    [this.cx, this.shape] = [cx, shape];
    const { outside, levels } = levelsOf(shape);
    for (const guard of outside.guards) this.heads.push(`if (${this.extreme(guard, 1)} >= 0)`);
    for (const level of levels) this.descend(level);
  }

  lines(exchange: string, part: number, need: Need, layout: Layout): string[] {
    const { arrays, grid, copies, cautious } = this.cx;
    const copy = copies.get(need);
    const operands = [
      `&${exchange}, ${part}, &${arrays.descriptor(need.element.array, layout)}`,
      copy ? `&${copy.buffer}` : "NULL",
      grid.list(this.shape.home, cautious, this.coordinates),
    ];
    const box = `BOX(${this.shape.subscripts.map((form) => this.image(form)).join(", ")})`;
    const lines = [...this.heads, `need(${operands.join(", ")},`, `   ${box});`];
    return lines.map((line, depth) => "  ".repeat(depth) + line);
  }

  private descend({ index, bounds, pins, guards, stepped }: Level): void {
    const { cx, heads, shape } = this;
    const isLinear = (form: Linear): boolean => isLinearIn(form, index);
    const usable = guards.filter((guard) => [...this.ranges.keys()].every((outer) => isLinearIn(guard, outer)));
    let range = this.trips(bounds);
    for (const guard of usable.filter(isLinear))
      range = `where(${range}, ${coefficientOf(guard, index)}, ${this.extreme(without(guard, index), 1)})`;
    for (const pin of pins.filter(({ position }) => isLinear(position))) {
      const share = this.local(index, `share${this.coordinates.size + 1}`);
      const [scale, offset] = [coefficientOf(pin.position, index), this.extreme(without(pin.position, index), 1)];
      heads.push(`FOR_SHARES(${share}, ${range}, ${cx.grid.axis(pin.axis)}, ${scale}, ${offset})`);
      this.coordinates.set(pin, `${share}.coordinate`);
      range = `${share}.range`;
    }
    if (stepped || ![...shape.subscripts, ...pins.map(({ position }) => position), ...usable].every(isLinear)) {
      heads.push(`FOR_EACH(${cx.names.of(index)}, ${range})`);
      for (const guard of usable.filter((form) => !isLinear(form))) heads.push(`if (${this.extreme(guard, 1)} >= 0)`);
    } else if (pins.length > 0) {
      this.ranges.set(index, range);
    } else {
      heads.push(`WITH_RANGE(${this.local(index, "range")}, ${range})`);
      this.ranges.set(index, this.local(index, "range"));
    }
  }

  /** No other identifier ends in an underscore. */
  private local(index: ScalarVariable, role: string): string {
    return `${this.cx.names.of(index)}_${role}_`;
  }

  private trips([first, last, step]: readonly Linear[]): string {
    const stride = this.extreme(step, 1);
    const going = (sign: number): string =>
      `trips(${this.extreme(first, -sign)}, ${this.extreme(last, sign)}, ${stride})`;
    if (step.terms.length === 0 || going(1) === going(-1)) return going(Math.sign(step.constant) || 1);
    return `(${stride} > 0 ? ${going(1)} : ${going(-1)})`;
  }

  /** The greatest value over the ranges so far if `direction` is positive, else the least. */
  private extreme({ constant, terms }: Linear, direction: number): string {
    const ends: string[] = [];
    const fixed = terms.filter(({ atom, coefficient }) => {
      const range = atom.kind === "scalar" && this.ranges.get(atom.variable);
      if (!range) return true;
      const end = coefficient * direction > 0 ? `last_of(${range})` : `${range}.first`;
      ends.push(coefficient === 1 ? end : `${coefficient} * ${end}`);
      return false;
    });
    const rest = this.cx.cautious.linear({ constant, terms: fixed });
    return [...ends, ...(rest === "0" && ends.length > 0 ? [] : [rest])].join(" + ");
  }

  private image(form: Linear): string {
    const index = scalarsOfLinear(form).find((variable) => this.ranges.has(variable));
    if (!index) return `only(${this.extreme(form, 1)})`;
    const [range, scale] = [this.ranges.get(index)!, coefficientOf(form, index)];
    const offset = this.extreme(without(form, index), 1);
    return scale === 1 && offset === "0" ? range : `image(${range}, ${scale}, ${offset})`;
  }
}

export const without = (form: Linear, index: ScalarVariable): Linear =>
  addLinear(form, linearize(read(index)), -coefficientOf(form, index));
