import { extentOf, sizeOf, storageOrder } from "../../ir/array.ts";
import { refuse } from "../../ir/diagnostic.ts";
import { elementsIn } from "../../ir/expression.ts";
import type { Layout, LayoutAxis } from "../../ir/layout.ts";
import type { ArrayVariable, Format, Mapping, Program, TemplateAxis } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { allStatements, expressionsOf, targetOf } from "../../ir/statement.ts";
import { product } from "../../machine/topology.ts";
import { balancedGrid, reshaped } from "./grid.ts";

export interface LayoutOptions {
  readonly ranks: number;
  readonly grid?: readonly number[];
  /** These override the directives. */
  readonly layouts: readonly { readonly name: string; readonly formats: readonly Format[] }[];
}

export interface Placement extends LayoutOptions {
  /** The compiler's choice for the arrays that nothing directs. The others that are left get a plain default. */
  readonly chosen?: ReadonlyMap<ArrayVariable, Mapping>;
}

export interface Placed {
  readonly layout: Layout;
  /** Whether a directive or an option asked for it. */
  readonly directed: boolean;
}

/** A dimension this short holds components or time planes, which belong together. */
export const LONGEST_UNSPLIT = 3;

/** A layout for each array that the program uses. */
export function placeArrays(program: Program, options: Placement): Map<ArrayVariable, Placed> {
  const { ranks, grid } = options;
  if (grid && product(grid) !== ranks) {
    refuse("option", `a ${grid.join("x")} grid has ${product(grid)} ranks, but the run has ${ranks}`);
  }
  const arrays = arraysOf(program);
  const directed = new Map(arrays.flatMap((array) => (array.mapping ? [[array, array.mapping] as const] : [])));
  for (const { name, formats } of options.layouts) {
    for (const array of arraysNamed(name, arrays, program)) directed.set(array, mappingOf(array, formats));
  }
  const place = (array: ArrayVariable): Placed => {
    if (array.like && !directed.has(array)) return place(array.like);
    const sameShape = [...directed].find(
      ([other]) => JSON.stringify(other.dimensions) === JSON.stringify(array.dimensions),
    );
    const mapping =
      directed.get(array) ??
      array.mapping ??
      options.chosen?.get(array) ??
      sameShape?.[1] ??
      mappingOf(array, plainFormats(array, program, grid));
    return { layout: layoutOf(array, mapping, program, options), directed: directed.has(array) };
  };
  return new Map(arrays.map((array) => [array, place(array)]));
}

function arraysOf(program: Program): ArrayVariable[] {
  const variables = allStatements(program.body).flatMap((statement) => [
    targetOf(statement),
    ...expressionsOf(statement)
      .flatMap(elementsIn)
      .map(({ array }) => array),
  ]);
  return [...new Set(variables.filter((variable) => variable?.kind === "array"))];
}

function arraysNamed(name: string, arrays: readonly ArrayVariable[], { language }: Program): ArrayVariable[] {
  const fold = (text: string): string => (language === "fortran" ? text.toLowerCase() : text);
  const named = arrays.filter((array) => !array.temporary);
  const found = named.filter((array) => fold(array.name) === fold(name));
  const known = [...new Set(named.map((array) => array.name))].join(", ") || "none";
  return found.length > 0
    ? found
    : refuse("option", `there is no array ${name} to distribute; the program uses: ${known}`);
}

export function mappingOf({ name, dimensions, span }: ArrayVariable, formats: readonly Format[]): Mapping {
  if (formats.length !== dimensions.length) {
    refuse("option", `${name} has ${dimensions.length} dimensions, but its layout names ${formats.length}`);
  }
  const template = dimensions.map((bounds, dimension): TemplateAxis => ({
    ...bounds,
    format: formats[dimension],
    alignment: { kind: "subscript", dimension, scale: 1, offset: 0 },
  }));
  return { template, span };
}

/** BLOCK along the slowest dimensions, one for each axis of the grid. */
function plainFormats(array: ArrayVariable, { language }: Program, grid?: readonly number[]): Format[] {
  const long = storageOrder(array, language).filter((d) => extentOf(array.dimensions[d]) > LONGEST_UNSPLIT);
  const split = long.slice(-(grid?.length ?? 1));
  return array.dimensions.map((_, d) => ({ kind: split.includes(d) ? "block" : "collapsed" }));
}

function layoutOf(array: ArrayVariable, mapping: Mapping, program: Program, options: LayoutOptions): Layout {
  const split = array.type === "text" ? [] : mapping.template.filter(({ format }) => format.kind !== "collapsed");
  const grid = split.length > 0 ? gridOf(split, mapping.onto ?? program.processors, options) : [];
  const spelled = array.dimensions.map(() => "*");
  const axes = split.flatMap((axis, d): LayoutAxis[] => {
    const { alignment, format, lower } = axis;
    if (alignment.kind === "replicated") return [];
    const evenBlock = Math.max(1, Math.ceil(extentOf(axis) / grid[d]));
    // A BLOCK(k) written for more ranks than the run has grows until it covers the template.
    const block = format.kind === "block" ? Math.max(format.size ?? 1, evenBlock) : (format.size ?? 1);
    const { dimension, scale, offset } =
      alignment.kind === "fixed" ? { dimension: 0, scale: 0, offset: alignment.position } : alignment;
    if (scale !== 0) spelled[dimension] = format.kind.toUpperCase() + (format.size ? `(${block})` : "");
    const stride = product(grid.slice(0, d));
    return grid[d] > 1 ? [{ size: grid[d], stride, block, dimension, scale, offset: offset - lower, format }] : [];
  });
  return { axes, grid, text: `(${spelled.join(", ")})` };
}

function gridOf(
  split: readonly TemplateAxis[],
  declared: readonly number[] | undefined,
  { ranks, grid }: LayoutOptions,
): number[] {
  if (grid) return reshaped(grid, split.length);
  if (declared?.length === split.length && product(declared) === ranks) return [...declared];
  return balancedGrid(ranks, split.map(extentOf));
}

/** The grid of the largest distributed array, which is the one that the placement of ranks should suit. */
export function mainGrid({ layouts, ranks }: Spmd): readonly number[] {
  const distributed = [...layouts].filter(([{ temporary }, { axes }]) => axes.length > 0 && !temporary);
  return distributed.toSorted(([a], [b]) => sizeOf(b) - sizeOf(a))[0]?.[1].grid ?? [ranks];
}
