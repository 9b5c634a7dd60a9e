import { read } from "../../ir/expression.ts";
import { sameAxis, type GridAxis, type Home, type Pin } from "../../ir/layout.ts";
import { addLinear, linearConstant, linearize, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Printer } from "../../ir/print.ts";
import type { Expression, ScalarVariable } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";

/** A way of dealing indices to the ranks along one axis of a grid. */
export interface Deal extends GridAxis {
  /** Tells its functions from those of the other deals. */
  readonly suffix: string;
  /** The index at position 0. */
  readonly origin: number;
  readonly cyclic: boolean;
}

/** A coordinate: mine plus a shift, or any that is named. */
export type Coordinate = number | string;

/** The names under which a listing speaks of ranks and of what they own. */
export class GridNames {
  readonly ranks: number;
  readonly printer: Printer;
  private readonly blockAxes: ReadonlyMap<ScalarVariable, GridAxis>;
  private readonly deals: Deal[] = [];
  private readonly axes: GridAxis[] = [];
  private readonly atoms = new Map<string, Expression>();
  private readonly starts = new Map<Expression, { deal: Deal; argument: string }>();
  /** The helper functions that the listing has called, each with its definition. */
  private readonly used = new Map<string, string>();

  constructor({ ranks, layouts, executors, blockLoops }: Spmd, printer: Printer) {
    this.ranks = ranks;
    this.printer = printer;
    this.blockAxes = new Map([...blockLoops].map(([{ index }, axis]) => [index, axis]));
    const pins = [...executors.values()]
      .flatMap(({ homes }) => homes.flat())
      .filter(({ position }) => position.terms.length > 0);
    const found = [
      ...[...layouts.values()]
        .flatMap(({ axes }) => axes)
        .map((axis) => ({
          ...axis,
          origin: axis.scale === 1 ? -axis.offset : 0,
          cyclic: axis.format.kind === "cyclic",
        })),
      ...pins.map(({ axis, position }) => ({ ...axis, origin: -position.constant, cyclic: false })),
    ];
    const alike = (a: GridAxis, b: GridAxis): boolean => sameAxis(a, b) && a.block === b.block;
    const distinct = found.filter((axis, at) => found.findIndex((other) => alike(other, axis)) === at);
    for (const [at, axis] of distinct.entries()) {
      const cyclic = found.some((other) => alike(other, axis) && other.cyclic);
      this.deals.push({ ...axis, cyclic, suffix: distinct.length > 1 ? `${at + 1}` : "" });
      if (axis.size < ranks && !this.axes.some((other) => sameAxis(other, axis))) this.axes.push(axis);
    }
  }

  dealOf(axis: GridAxis): Deal {
    return this.deals.find((deal) => sameAxis(deal, axis) && deal.block === axis.block)!;
  }

  /** The name of my coordinate, or with "q" of a peer's. */
  coordinateName(axis: GridAxis, letter: "p" | "q" = "p"): string {
    if (axis.size === this.ranks) return letter === "p" ? "me" : "q";
    if (!this.axes.some((other) => sameAxis(other, axis))) this.axes.push(axis);
    return `${letter}${this.axes.findIndex((other) => sameAxis(other, axis)) + 1}`;
  }

  coordinate(axis: GridAxis, at: Coordinate): string {
    if (typeof at === "string") return at;
    const text = this.printer.linear(scaleLinear(this.atom(this.coordinateName(axis)), 1, at));
    return at !== 0 && this.dealOf(axis).cyclic ? `modulo(${text}, ${axis.size})` : text;
  }

  /** The coordinate that a pin picks. */
  owner({ axis, position }: Pin): string {
    if (position.terms.length === 0) return `${position.constant}`;
    const deal = this.dealOf(axis);
    const offset = this.printer.linear(scaleLinear(this.atom("x"), 1, -deal.origin), deal.block > 1);
    const block = deal.block > 1 ? `${offset} / ${deal.block}` : offset;
    this.used.set(
      `owner${deal.suffix}`,
      `owner${deal.suffix}(x) = ${deal.cyclic ? `modulo(${block}, ${deal.size})` : block}`,
    );
    return `owner${deal.suffix}(${this.printer.linear(scaleLinear(position, 1, deal.origin))})`;
  }

  /** The tests that tell whether I am in the home. */
  tests(home: Home): string[] {
    return home.map((pin) => `${this.coordinateName(pin.axis)} == ${this.owner(pin)}`);
  }

  /** The first index of a coordinate's first block. */
  start(deal: Deal, at: Coordinate): Linear {
    const argument = typeof at === "string" ? at : this.coordinateName(deal);
    const start = this.atom(`lo${deal.suffix}(${argument})`);
    this.starts.set(start.terms[0].atom, { deal, argument });
    const formula = this.printer.linear(scaleLinear(this.atom("p"), deal.block, deal.origin));
    const [lo, hi] = [`lo${deal.suffix}`, `hi${deal.suffix}`];
    this.used.set(
      lo,
      `${lo}(p) = ${formula};  ${hi}(p) = ${this.printer.linear(scaleLinear(this.atom(`${lo}(p)`), 1, deal.block - 1))}`,
    );
    return scaleLinear(start, 1, typeof at === "string" ? 0 : at * deal.block);
  }

  /** The form at one coordinate's trip of any loop over blocks that it mentions. */
  atBlock(form: Linear, coordinateOn: (axis: GridAxis) => Coordinate): Linear {
    return form.terms.reduce((rest, { atom, coefficient }) => {
      const axis = atom.kind === "scalar" && this.blockAxes.get(atom.variable);
      if (!axis) return rest;
      const deal = this.dealOf(axis);
      const position = scaleLinear(this.start(deal, coordinateOn(axis)), 1, -deal.origin);
      return addLinear(addLinear(rest, linearize(atom), -coefficient), position, coefficient / axis.block);
    }, form);
  }

  /** The first of `from`, `from` + `step`, … that is at least `least`. */
  reach(from: Linear, step: number, least: Linear): Linear {
    this.used.set("reach", "reach(a, s, x) = the first of a, a + s, a + 2*s, … that is at least x");
    return this.atom(`reach(${this.linear(from)}, ${step}, ${this.linear(least)})`);
  }

  /** The first index from `from` on that a coordinate owns under CYCLIC. */
  next(deal: Deal, from: Linear, at: Coordinate): Linear {
    const name = `next${deal.suffix}`;
    const gap = this.printer.linear(addLinear(scaleLinear(this.atom("p"), 1, deal.origin), this.atom("x"), -1));
    this.used.set(name, `${name}(x, p) = x + modulo(${gap}, ${deal.size})`);
    return this.atom(`${name}(${this.linear(from)}, ${this.coordinate(deal, at)})`);
  }

  /** The least value that a form can have, as far as the blocks' starts decide it. */
  least({ constant, terms }: Linear): number {
    return terms.reduce((sum, { atom, coefficient }) => {
      const deal = this.starts.get(atom)?.deal;
      return deal
        ? sum + coefficient * (deal.origin + (coefficient < 0 ? (deal.size - 1) * deal.block : 0))
        : -Infinity;
    }, constant);
  }

  /** Measures from a block's end where that is nearer than its start. */
  linear(form: Linear): string {
    const term = form.terms.find(({ atom }) => this.starts.has(atom));
    if (!term) return this.printer.linear(form);
    const { deal, argument } = this.starts.get(term.atom)!;
    const toEnd = addLinear(
      this.atom(`hi${deal.suffix}(${argument})`),
      addLinear(linearize(term.atom), linearConstant(deal.block - 1)),
      -1,
    );
    const other = addLinear(form, toEnd, term.coefficient);
    return this.printer.linear(Math.abs(other.constant) < Math.abs(form.constant) ? other : form);
  }

  /** A name that can stand in a linear form. */
  atom(name: string): Linear {
    if (!this.atoms.has(name)) this.atoms.set(name, read({ kind: "scalar", name, type: "int32" }));
    return linearize(this.atoms.get(name)!);
  }

  /** What the names used so far mean. */
  definitions(): string[] {
    const coordinates = this.axes.map((axis) => {
      const row = axis.stride > 1 ? `me / ${axis.stride}` : "me";
      return `${this.coordinateName(axis)} = ${axis.stride * axis.size < this.ranks ? `modulo(${row}, ${axis.size})` : row}`;
    });
    return [
      ...(coordinates.length > 0 ? [coordinates.join(";  ")] : []),
      ...[...this.used.keys()].sort().map((name) => this.used.get(name)!),
    ];
  }
}
