import { gapTo, ownersOf, type LayoutAxis } from "../../ir/layout.ts";
import type { ArrayVariable, Loop, Statement } from "../../ir/program.ts";
import { needsOf, type Need, type Spmd } from "../../ir/spmd.ts";
import { isInFirstRound, positionsOf } from "./rounds.ts";

/** A halo may be as wide as a block, or this wide. What is read from further away goes into a copy. */
const WIDE_HALO = 4;

/** The positions along an axis that a rank keeps: `width` of every round, from `lead` before its first block. */
export interface Window {
  readonly lead: number;
  readonly width: number;
  readonly rounds: number;
}

export interface Halos {
  /** Undefined where a rank keeps the whole dimension. */
  windowOf(array: ArrayVariable, axis: LayoutAxis): Window | undefined;
  /** The needs that no halo can meet. */
  readonly far: ReadonlySet<Need>;
}

/** Makes each array's halo just wide enough for the references that are a short, fixed distance from their readers. */
export function findHalos(spmd: Spmd, loopsAround: (statement: Statement) => readonly Loop[]): Halos {
  const reaches = new Map<ArrayVariable, Map<LayoutAxis, number[]>>();
  for (const [array, { axes }] of spmd.layouts) {
    const cut = axes.filter(
      (axis) =>
        axis === axes.find(({ dimension, scale }) => scale !== 0 && dimension === axis.dimension) &&
        positionsOf(array, axis)[0] >= 0,
    );
    reaches.set(array, new Map(cut.map((axis) => [axis, [0, 0]])));
  }

  /** How far the element lies beyond each reader's position. NaN if no halo would hold it. */
  function gapsOf({ element, readers, statement }: Need, axis: LayoutAxis, loops: readonly Loop[]): number[] {
    const layout = spmd.layouts.get(element.array)!;
    const owner = ownersOf(element, layout)[layout.axes.indexOf(axis)];
    const isCyclic = positionsOf(element.array, axis)[1] >= axis.block * axis.size;
    return readers.map((home) => {
      const pin = home.find((other) => gapTo(other, [owner]) !== undefined);
      const gap = pin ? gapTo(pin, [owner])! : NaN;
      if (!pin || gap === 0) return gap;
      const isShort = owner.position.terms.length > 0 && Math.abs(gap) <= Math.max(axis.block, WIDE_HALO);
      return isShort && (isCyclic || isInFirstRound(pin, statement, loops, spmd)) ? gap : NaN;
    });
  }

  const far = new Set<Need>();
  for (const fetch of spmd.fetches) {
    for (const need of needsOf(fetch)) {
      const reach = reaches.get(need.element.array)!;
      const loops = [...loopsAround(fetch.receive.before), ...need.loops];
      const gaps = [...reach.keys()].map((axis) => gapsOf(need, axis, loops));
      if (gaps.flat().some(Number.isNaN)) far.add(need);
      else
        [...reach].forEach(([axis, [least, most]], i) =>
          reach.set(axis, [Math.min(least, ...gaps[i]), Math.max(most, ...gaps[i])]),
        );
    }
  }

  function windowOf(array: ArrayVariable, axis: LayoutAxis): Window | undefined {
    const [least, most] = reaches.get(array)!.get(axis) ?? [-Infinity, Infinity];
    const [round, width, last] = [axis.block * axis.size, axis.block + most - least, positionsOf(array, axis)[1]];
    if (width >= round) return undefined;
    if (last < round) return { lead: 0 - least, width, rounds: 1 };
    // The halo above the block of the round before the first may reach the first positions.
    const lead = (most > 0 ? round : 0) - least;
    return { lead, width, rounds: Math.floor((last + lead) / round) + 1 };
  }
  return { windowOf, far };
}
