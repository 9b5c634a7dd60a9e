import { read } from "../../ir/expression.ts";
import type { GridAxis, Home, Pin } from "../../ir/layout.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { ScalarVariable } from "../../ir/program.ts";
import type { Expressions } from "./expressions.ts";
import type { Names } from "./names.ts";
import { comment } from "./syntax.ts";

const keyOf = ({ size, stride, block }: GridAxis): string => `${size}, ${stride}, ${block}`;

/** The axes and groups of ranks that the code mentions, and this rank's place among them. */
export class Grid {
  readonly definitions: string[] = [];
  readonly setUp: string[] = [];
  /** Those that are defined at file level. */
  readonly starts = new Map<string, ScalarVariable>();
  private readonly axes = new Map<string, string>();
  private readonly groups = new Map<string, string>();
  private readonly ranks: number;
  private readonly names: Names;

  constructor(ranks: number, names: Names) {
    [this.ranks, this.names] = [ranks, names];
  }

  axis(axis: GridAxis): string {
    const key = keyOf(axis);
    if (!this.axes.has(key)) {
      const direction = axis.size === this.ranks ? "line" : axis.stride === 1 ? "x" : "y";
      const name = this.names.fresh(axis.block === 1 ? `${direction}_axis` : `${direction}_by_${axis.block}`);
      const meaning = `${axis.size} ranks, ${axis.stride} apart, in blocks of ${axis.block}`;
      this.definitions.push(`static const Axis ${name} = {${key}}; ${comment(meaning)}`);
      this.axes.set(key, name);
    }
    return this.axes.get(key)!;
  }

  /** The first position that is dealt to this rank. */
  start(axis: GridAxis): Linear {
    const key = keyOf(axis);
    if (!this.starts.has(key)) {
      const variable: ScalarVariable = { kind: "scalar", name: `${this.axis(axis)}_start`, type: "int64" };
      this.definitions.push(`static long ${this.names.of(variable)}; ${comment("of this rank's first block")}`);
      this.setUp.push(`${this.names.of(variable)} = coordinate_of(rank, ${this.axis(axis)}) * ${axis.block}L;`);
      this.starts.set(key, variable);
    }
    return linearize(read(this.starts.get(key)!));
  }

  /** The ranks that differ only along these axes, or all ranks if the axes are not of one grid. */
  group(given: readonly GridAxis[]): string {
    const distinct = new Map(given.map((axis) => [keyOf({ ...axis, block: 1 }), { ...axis, block: 1 }]));
    const sorted = [...distinct.values()].sort((a, b) => a.stride - b.stride);
    const isGrid = sorted.slice(1).every(({ stride }, i) => stride % (sorted[i].stride * sorted[i].size) === 0);
    const isWhole = !isGrid || sorted.reduce((product, { size }) => product * size, 1) === this.ranks;
    const axes = isWhole ? [{ size: this.ranks, stride: 1, block: 1 }] : sorted;
    const key = axes.map((axis) => `&${this.axis(axis)}`).join(", ") || "NULL";
    if (!this.groups.has(key)) {
      const name = this.names.fresh(isWhole ? "everyone" : axes[0]?.stride === 1 ? "my_column" : "my_row");
      this.definitions.push(`static Group ${name} = {.axes = {${key}}};`);
      this.setUp.push(`form_group(&${name});`);
      this.groups.set(key, name);
    }
    return this.groups.get(key)!;
  }

  /** Whether this rank is in any of the homes. Empty where it is sure to be. */
  test(homes: readonly Home[], expressions: Expressions): string {
    const holds = ({ axis, position }: Pin): string => {
      if (position.terms.length > 0 || axis.block > 1)
        return `mine(${this.axis(axis)}, ${expressions.linear(position)})`;
      return `${axis.size === this.ranks ? "rank" : `coordinate_of(rank, ${this.axis(axis)})`} == ${position.constant}`;
    };
    if (homes.some((home) => home.length === 0)) return "";
    const tests = homes.map((home) => home.map(holds).join(" && "));
    return tests.map((test, i) => (tests.length > 1 && homes[i].length > 1 ? `(${test})` : test)).join(" || ");
  }

  /** A home as a list for the run-time support. */
  list(home: Home, expressions: Expressions, coordinates: ReadonlyMap<Pin, string> = new Map()): string {
    const pins = home.map((pin) => {
      const { axis, position } = pin;
      const isFixed = position.terms.length === 0 && axis.block === 1;
      const computed = (): string => `coordinate_at(${this.axis(axis)}, ${expressions.linear(position)})`;
      return `{${this.axis(axis)}, ${coordinates.get(pin) ?? (isFixed ? position.constant : computed())}}`;
    });
    return pins.length > 0 ? `RANKS_AT(${pins.join(", ")})` : "ALL_RANKS";
  }
}
