import { extentOf, stridesOf } from "../../ir/array.ts";
import { read } from "../../ir/expression.ts";
import { pinAt, type Layout, type LayoutAxis } from "../../ir/layout.ts";
import { addLinear, linearize, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { ArrayVariable } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { BYTES } from "../../ir/value.ts";
import { Expressions } from "./expressions.ts";
import type { Grid } from "./grid.ts";
import type { Halos } from "./halos.ts";
import type { Names } from "./names.ts";
import { comment, cType } from "./syntax.ts";

/** Static arrays are known not to overlap, which makes for faster code, but linkers allow only so many bytes. */
const MOST_STATIC_BYTES = 2 ** 30;

/** A buffer for elements that are not this rank's, and the macro by which a reference reaches them. */
export interface Copy {
  readonly buffer: string;
  readonly macro: string;
}

/** Each rank's part of the arrays, and macros that take subscripts as the source has them. */
export class Arrays {
  readonly definitions: string[] = [];
  readonly setUp: string[] = [];
  private readonly stores = new Map<ArrayVariable, string>();
  private readonly descriptors = new Map<Layout, Map<ArrayVariable, string>>();
  private readonly spmd: Spmd;
  private readonly halos: Halos;
  private readonly grid: Grid;
  private readonly names: Names;
  private readonly expressions: Expressions;
  private staticBytes = 0;

  constructor(spmd: Spmd, halos: Halos, grid: Grid, names: Names) {
    [this.spmd, this.halos, this.grid, this.names] = [spmd, halos, grid, names];
    this.expressions = new Expressions({
      scalar: (variable) => (variable.temporary ? `(long)(${variable.name})` : names.of(variable)),
      element: () => "",
    });
  }

  /** The macro for an element that this rank owns, or has in its halo. */
  macro(array: ArrayVariable): string {
    this.store(array);
    return this.names.of(array);
  }

  /** What the run-time support knows of an array. */
  descriptor(array: ArrayVariable, layout: Layout): string {
    const known = this.descriptors.get(layout) ?? new Map<ArrayVariable, string>();
    this.descriptors.set(layout, known);
    if (known.has(array)) return known.get(array)!;
    const [store, name] = [this.store(array), this.names.fresh(`${this.names.of(array)}_array`)];
    const [slots, strides] = this.shapeOf(array);
    const dimensions = array.dimensions.map(
      ({ lower, upper }, d) => `{${lower}, ${upper}, ${slots[d]}, ${strides[d]}}`,
    );
    const splits = layout.axes.map((axis) => {
      const { lead = 0, width = 0 } = this.halos.windowOf(array, axis) ?? {};
      return `{&${this.grid.axis(axis)}, ${[axis.dimension, axis.scale, axis.offset, lead, width].join(", ")}}`;
    });
    this.definitions.push(
      `static Array ${name} = {NULL, sizeof *${store}, ${dimensions.length}, {${dimensions.join(", ")}},`,
      `  {${splits.join(", ") || "{NULL}"}}};`,
    );
    this.setUp.push(`${name}.data = ${store};`);
    known.set(array, name);
    return name;
  }

  /** Unless the copy holds `partial` results, the macro takes what this rank owns from the array itself. */
  copy(array: ArrayVariable, partial: boolean): Copy {
    const own = this.macro(array);
    const macro = this.names.fresh(`${own}_${partial ? "partial" : "from_afar"}`);
    const buffer = this.names.fresh(`${macro}_copy`);
    const [parameters, strides] = [parametersOf(array), stridesOf(array, this.spmd.program.language)];
    const fastest = this.spmd.program.language === "c" ? strides.length - 1 : 0;
    const offsets = parameters.map((parameter, d) => {
      const bounds = `${buffer}.array.dimension[${d}]`;
      return `((${parameter}) - ${bounds}.lower)${d === fastest ? "" : ` * ${bounds}.stride`}`;
    });
    const copied = `((${cType(array.type)} *)${buffer}.array.data)[${offsets.join(" + ")}]`;
    const owners = this.spmd.layouts.get(array)!.axes.map((axis) => pinAt(axis, positionAlong(axis)));
    const list = parameters.join(", ");
    const body = partial
      ? copied
      : `(${this.grid.test([owners], this.expressions)} ? ${own}(${list}) : \\\n  ${copied})`;
    this.definitions.push(`static Copy ${buffer};`, `#define ${macro}(${list}) ${body}`);
    return { buffer, macro };
  }

  private store(array: ArrayVariable): string {
    if (this.stores.has(array)) return this.stores.get(array)!;
    const [name, type] = [this.names.of(array), cType(array.type)];
    const store = this.names.fresh(`${name}_local`);
    this.stores.set(array, store);
    const [slots, strides] = this.shapeOf(array);
    const count = Math.max(
      1,
      slots.reduce((product, extent) => product * extent, 1),
    );
    const bytes = count * (array.type === "text" ? 8 : BYTES[array.type]);
    const isStatic = this.staticBytes + bytes <= MOST_STATIC_BYTES;
    if (isStatic) this.staticBytes += bytes;
    else this.setUp.push(`${store} = checked(calloc(${count}, sizeof *${store}));`);
    if (array.type === "text") this.setUp.push(`for (long i = 0; i < ${count}; i++) ${store}[i] = "";`);
    const offsets = slots.map((_, d) => `(${this.slotAlong(array, d)})${strides[d] === 1 ? "" : ` * ${strides[d]}`}`);
    const bounds = array.dimensions.map(({ lower, upper }) => `${lower}:${upper}`).join(", ");
    this.definitions.push(
      "",
      comment(`${array.name}(${bounds}) is ${this.spmd.layouts.get(array)!.text}. A rank keeps ${slots.join(" x ")}.`),
      `static ${type} ${isStatic ? `${store}[${count}]` : `*restrict ${store}`};`,
      `#define ${name}(${parametersOf(array).join(", ")}) ${store}[${offsets.join(" + ") || 0}]`,
    );
    return store;
  }

  private cutOf(array: ArrayVariable, d: number): LayoutAxis | undefined {
    return this.spmd.layouts.get(array)!.axes.find((axis) => axis.dimension === d && this.halos.windowOf(array, axis));
  }

  /** How many values of each subscript a rank keeps, and how far apart. */
  private shapeOf(array: ArrayVariable): [slots: number[], strides: number[]] {
    const slots = array.dimensions.map((bounds, d) => {
      const axis = this.cutOf(array, d);
      const window = axis && this.halos.windowOf(array, axis);
      return window ? window.width * window.rounds : extentOf(bounds);
    });
    const dimensions = slots.map((upper) => ({ lower: 1, upper }));
    return [slots, stridesOf({ dimensions }, this.spmd.program.language)];
  }

  private slotAlong(array: ArrayVariable, d: number): string {
    const axis = this.cutOf(array, d);
    if (!axis) return this.expressions.linear(scaleLinear(subscriptAt(d), 1, -array.dimensions[d].lower));
    const { lead, width, rounds } = this.halos.windowOf(array, axis)!;
    const position = this.expressions.linear(
      addLinear(scaleLinear(positionAlong(axis), 1, lead), this.grid.start(axis), -1),
    );
    return rounds > 1 ? `cyclic_slot(${position}, ${axis.block * axis.size}, ${width})` : position;
  }
}

const parametersOf = ({ dimensions }: ArrayVariable): string[] => dimensions.map((_, d) => `i${d + 1}_`);

const subscriptAt = (d: number): Linear =>
  linearize(read({ kind: "scalar", name: `i${d + 1}_`, type: "int64", temporary: true }));

const positionAlong = ({ dimension, scale, offset }: LayoutAxis): Linear =>
  scaleLinear(subscriptAt(dimension), scale, offset);
