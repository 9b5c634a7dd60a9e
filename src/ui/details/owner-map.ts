import { extentOf } from "../../ir/array.ts";
import { firstOwner, type LayoutAxis } from "../../ir/layout.ts";
import type { PlacedArray } from "../../scenario/run-scenario.ts";

/** More stripes than this along a side cannot be told apart, so only the start of such a side is drawn. */
const MOST_STRIPES = 256;

/** Subscripts with one owner; both ends are included. */
export interface Stripe {
  readonly first: number;
  readonly last: number;
}

export interface OwnerMap {
  /** The dimensions that run down and across. A vector has only the second. */
  readonly dimensions: readonly [number | undefined, number];
  readonly rows: readonly Stripe[];
  readonly columns: readonly Stripe[];
  /** The subscripts of a tile's first element. Dimensions that are not drawn stay at their lower bounds. */
  corner(row: Stripe, column: Stripe): number[];
  owner(row: Stripe, column: Stripe): number;
}

/** How many subscripts from this one on lie in the same block of an axis. */
function restOfBlock({ scale, offset, block }: LayoutAxis, subscript: number): number {
  const position = scale * subscript + offset;
  const within = position - Math.floor(position / block) * block;
  return Math.ceil((scale > 0 ? block - within : within + 1) / Math.abs(scale));
}

const cutting = ({ layout }: PlacedArray, dimension: number): LayoutAxis[] =>
  layout.axes.filter((axis) => axis.dimension === dimension && axis.scale !== 0 && axis.size > 1);

function stripesOf(array: PlacedArray, dimension: number): Stripe[] {
  const { lower, upper } = array.dimensions[dimension];
  const axes = cutting(array, dimension);
  const stripes: Stripe[] = [];
  for (let first = lower; first <= upper && stripes.length < MOST_STRIPES;) {
    const last = Math.min(upper, ...axes.map((axis) => first + restOfBlock(axis, first) - 1));
    stripes.push({ first, last });
    first = last + 1;
  }
  return stripes;
}

/** An array as tiles, each of one owner. Of more than two dimensions, the distributed and then the longest are shown. */
export function ownerMapOf(array: PlacedArray): OwnerMap {
  const isCut = (dimension: number): number => Math.sign(cutting(array, dimension).length);
  const chosen = [...array.dimensions.keys()]
    .toSorted((a, b) => isCut(b) - isCut(a) || extentOf(array.dimensions[b]) - extentOf(array.dimensions[a]))
    .slice(0, 2)
    .toSorted((a, b) => a - b);
  const [down, across] = chosen.length > 1 ? chosen : [undefined, chosen[0]];
  const corner = (row: Stripe, column: Stripe): number[] =>
    array.dimensions.map(({ lower }, at) => (at === down ? row.first : at === across ? column.first : lower));
  return {
    dimensions: [down, across!],
    rows: down === undefined ? [{ first: 0, last: 0 }] : stripesOf(array, down),
    columns: stripesOf(array, across!),
    corner,
    owner: (row, column) => firstOwner(corner(row, column), array.layout),
  };
}
