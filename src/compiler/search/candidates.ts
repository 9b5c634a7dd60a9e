import { sizeOf, storageOrder } from "../../ir/array.ts";
import { scalarsIn } from "../../ir/expression.ts";
import type { ArrayVariable, Dimension, Format, Mapping, Program, TemplateAxis } from "../../ir/program.ts";
import { expressionsOf } from "../../ir/statement.ts";
import type { Outline } from "../analysis/outline.ts";
import { balancedGrid, factorings } from "../partition/grid.ts";
import { placeArrays, type LayoutOptions } from "../partition/layouts.ts";
import { alignmentsOf, isLong, usesOf, type Alignment, type Use } from "./alignments.ts";

/** A layout for every array that nothing directs. */
export interface Candidate {
  /** Such as "a, b (*, BLOCK); x (BLOCK) on 16". It tells a program's candidates apart. */
  readonly name: string;
  readonly mappings: ReadonlyMap<ArrayVariable, Mapping>;
}

/** One alignment for each axis of the grid. An array that an alignment leaves out is replicated along that axis. */
interface Sketch {
  readonly axes: readonly Alignment[];
  readonly grid: readonly number[];
  readonly format: Format;
}

/** Arrays whose bounds differ by no more than this, as by a border, share their blocks. */
const NEAR = 4;
const BLOCK: Format = { kind: "block" };
const CYCLIC: Format[] = [{ kind: "cyclic" }, { kind: "cyclic", size: 4 }];

/** The layouts worth weighing, likeliest first. Empty if directives and options leave nothing to choose. */
export function candidatesOf(program: Program, outline: Outline, options: LayoutOptions): Candidate[] {
  const { ranks } = options;
  const placed = placeArrays(program, options);
  const free = [...placed]
    .filter(([array, { directed, layout }]) => !directed && !array.like && !array.mapping && layout.axes.length > 0)
    .map(([array]) => array);
  const uses = usesOf(outline);
  const directed = [...placed].filter(([, { directed: isDirected, layout }]) => isDirected && layout.axes.length > 0);
  const given = new Map(directed.map(([array, { layout }]) => [array, layout.axes.at(-1)!.dimension]));
  const slowest = (array: ArrayVariable): number =>
    storageOrder(array, program.language).findLast((d) => isLong(array, d))!;
  const complete = (alignment: Alignment): Alignment =>
    new Map(free.map((array) => [array, alignment.get(array) ?? slowest(array)]));
  const alignments = distinct(alignmentsOf(uses, given, program.language).map(complete), (alignment) =>
    [...alignment.values()].join(),
  );
  if (free.length === 0 || alignments.length === 0) return [];

  const share = free.reduce((bytes, array) => bytes + sizeOf(array), 0) / ranks;
  const small = free.filter((array) => sizeOf(array) <= share);
  const triangular = isTriangular(uses);
  const sketches = [
    ...gridsOf(alignments, free, options).map(({ axes, grid }): Sketch => ({ axes, grid, format: BLOCK })),
    ...(triangular ? CYCLIC : []).flatMap((format) =>
      gridsOf(alignments, free, options)
        .filter(
          ({ grid }) =>
            grid.length === 1 ||
            options.grid ||
            (!format.size &&
              grid.join() ===
                balancedGrid(
                  ranks,
                  grid.map(() => 1),
                ).join()),
        )
        .map((shape): Sketch => ({ ...shape, format })),
    ),
  ];
  // Keeping an array on every rank at most doubles a rank's memory. It can only pay if the busiest loops just read it.
  const busiest = uses.filter(({ weight }) => weight * 2 * ranks >= uses[0].weight).map(({ statement }) => statement);
  const readOnly = small.filter((array) => !busiest.some((statement) => outline.assigns(statement, array)));
  const replicated =
    readOnly.length > 0
      ? sketches.filter(({ grid }) => grid.length === 1).map((sketch) => without(sketch, readOnly))
      : [];
  const candidates = [...sketches, ...replicated].map((sketch) => candidateOf(sketch, free));
  // With directives about, the plain default follows them, and so is a candidate of its own.
  return distinct(
    [...(directed.length > 0 ? [{ name: "Like the directed arrays", mappings: new Map() }] : []), ...candidates],
    ({ name }) => name,
  );
}

function distinct<T>(things: readonly T[], keyOf: (thing: T) => string): T[] {
  return things.filter((thing, at) => things.findIndex((other) => keyOf(other) === keyOf(thing)) === at);
}

/** Whether some busy loop's length changes with a loop around it, which unbalances blocks. */
function isTriangular(uses: readonly Use[]): boolean {
  return uses
    .filter(({ weight }) => weight * 100 >= uses[0].weight)
    .some(({ loops }) => loops.some(({ loop }) => expressionsOf(loop).flatMap(scalarsIn).length > 0));
}

function gridsOf(
  alignments: readonly Alignment[],
  free: readonly ArrayVariable[],
  { ranks, grid }: LayoutOptions,
): Omit<Sketch, "format">[] {
  const largest = free.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a));
  const byDimension = distinct(alignments, (alignment) => `${alignment.get(largest)}`).sort(
    (a, b) => a.get(largest)! - b.get(largest)!,
  );
  const subsets = byDimension.reduce<Alignment[][]>(
    (found, alignment) => [...found, ...found.map((subset) => [...subset, alignment])],
    [[]],
  );
  const sets = [
    ...alignments.map((alignment) => [alignment]),
    ...subsets.filter((subset) => subset.length > 1).sort((a, b) => a.length - b.length),
  ];
  const count = grid && Math.min(grid.length, byDimension.length);
  return sets.flatMap((axes) => {
    if (count) return axes.length === count ? [{ axes, grid }] : [];
    const even = balancedGrid(
      ranks,
      axes.map(() => 1),
    );
    const shapes = factorings(ranks, axes.length).filter((sides) =>
      sides.every((side) => side > 1 && Math.max(...sides) <= (axes.length > 2 ? even[0] : 4 * even[0])),
    );
    return shapes
      .sort((a, b) => Math.max(...a) - Math.max(...b))
      .slice(0, 5)
      .map((sides) => ({ axes, grid: sides }));
  });
}

function without(sketch: Sketch, arrays: readonly ArrayVariable[]): Sketch {
  return {
    ...sketch,
    axes: sketch.axes.map((alignment) => new Map([...alignment].filter(([array]) => !arrays.includes(array)))),
  };
}

function candidateOf({ axes, grid, format }: Sketch, free: readonly ArrayVariable[]): Candidate {
  const spelled = format.kind.toUpperCase() + (format.size ? `(${format.size})` : "");
  const groups = new Map<string, string[]>();
  const mappings = new Map(
    free.map((array): [ArrayVariable, Mapping] => {
      const dimensions = axes.map((alignment, a) =>
        axes.slice(0, a).some((other) => other.get(array) === alignment.get(array)) ? undefined : alignment.get(array),
      );
      const template = dimensions.map((dimension, a): TemplateAxis =>
        dimension === undefined
          ? { lower: 1, upper: grid[a] ?? 1, format: BLOCK, alignment: { kind: "replicated" } }
          : {
              ...sharedBounds(array.dimensions[dimension], axes[a]),
              format,
              alignment: { kind: "subscript", dimension, scale: 1, offset: 0 },
            },
      );
      const used = dimensions.filter((dimension) => dimension !== undefined);
      const isTransposed = used.some((dimension, i) => dimension < used[i - 1]);
      const text =
        used.length > 0
          ? `(${array.dimensions.map((_, d) => (used.includes(d) ? spelled : "*")).join(", ")})${isTransposed ? " transposed" : ""}`
          : "on every rank";
      if (!array.temporary) groups.set(text, [...(groups.get(text) ?? []), array.name]);
      return [array, { template, onto: grid, span: array.span }];
    }),
  );
  const layouts = [...groups].map(([text, names]) => `${[...new Set(names)].join(", ")} ${text}`);
  return { name: layouts.join("; ") + (grid.length > 1 ? ` on ${grid.join(" × ")}` : ""), mappings };
}

function sharedBounds(own: Dimension, alignment: Alignment): Dimension {
  const near = [...alignment]
    .map(([array, d]) => array.dimensions[d])
    .filter(({ lower, upper }) => Math.abs(lower - own.lower) <= NEAR && Math.abs(upper - own.upper) <= NEAR);
  return { lower: Math.min(...near.map(({ lower }) => lower)), upper: Math.max(...near.map(({ upper }) => upper)) };
}
