import { ownersOf, type Pin } from "../../ir/layout.ts";
import { scalarsIn } from "../../ir/expression.ts";
import { coefficientOf } from "../../ir/linear.ts";
import type { Loop } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";
import { allStatements, expressionsOf } from "../../ir/statement.ts";
import { accessesIn } from "../analysis/dependence.ts";

/** How the trips of a loop with messages in it differ from one another. */
export interface Variation {
  /** Whether its index decides anything about work or messages. */
  readonly varies: boolean;
  /** A pin that passes from one block to the next as it runs, with how far its references reach across an edge. */
  readonly blocks?: { readonly pin: Pin; readonly reach: number };
  /** Whether the ranks take turns from trip to trip. */
  readonly inTurn: boolean;
  /** Whether it runs over skewed strips, which reach each rank at a different trip. */
  readonly leans: boolean;
}

/** Trips that are gone through, and how many further trips like them they stand for. */
export interface Window {
  readonly first: number;
  readonly count: number;
  readonly standsFor: number;
}

const MOST_REACH = 3;
/** With more blocks than this on its way, a loop is sampled as if the ranks took turns. */
const MOST_BLOCKS = 64;

export function variationOf(loop: Loop, { layouts, executors, blockLoops }: Spmd): Variation {
  const inside = allStatements(loop.body);
  const elements = accessesIn(loop.body).map(({ element }) => element);
  const pins = [
    ...inside.flatMap((statement) => executors.get(statement)?.homes.flat() ?? []),
    ...elements.flatMap((element) => ownersOf(element, layouts.get(element.array)!)),
  ];
  const strips = inside
    .filter((inner) => inner.kind === "loop")
    .filter(({ first, last }) => [first, last].every((bound) => scalarsIn(bound).includes(loop.index)));
  const indices = [loop.index, ...strips.map(({ index }) => index)];
  const leans = strips.some(({ first }) =>
    inside.some((other) => other.kind === "loop" && !blockLoops.has(other) && scalarsIn(first).includes(other.index)),
  );
  const moving = pins.filter(
    ({ position }) => position.terms.length === 1 && indices.some((index) => coefficientOf(position, index) !== 0),
  );
  const pin = moving.find(({ axis }) => axis.block > 1 && axis.size <= MOST_BLOCKS);
  const offsets = moving.map(({ position }) => position.constant);
  const varies =
    inside.some(
      (statement) => statement.kind !== "assign" && expressionsOf(statement).flatMap(scalarsIn).includes(loop.index),
    ) || moving.length > 0;
  const reach = Math.min(
    MOST_REACH,
    Math.max(1, ...offsets.map((offset) => Math.abs(offset - (pin?.position.constant ?? offset)))),
  );
  return { varies, leans, blocks: pin && { pin, reach }, inTurn: moving.length > 0 && !pin };
}

/** Every trip is alike once the ranks have fallen into step. */
export function steadyWindows(trips: number): Window[] {
  return trips <= 4 ? [whole(0, trips)] : [whole(0, 2), { first: 2, count: 2, standsFor: trips - 4 }];
}

/** A window from the middle of each of `strata` equal stretches, after one trip to settle. */
export function spreadWindows(trips: number, strata: number, width: number): Window[] {
  if (trips <= strata * (width + 1) + 2) return [whole(0, trips)];
  const edges = Array.from({ length: strata + 1 }, (_, i) => Math.round(((trips - 1) * i) / strata));
  const windows = edges.slice(1).flatMap((end, i) => {
    const first = Math.floor((edges[i] + end - width) / 2);
    return [
      whole(Math.max(edges[i], first - 1), 1),
      { first: Math.max(edges[i] + 1, first), count: width, standsFor: end - edges[i] - width - 1 },
    ];
  });
  return [...windows, whole(trips - 1, 1)];
}

/** The trips at both edges of a block, and one from its middle. */
export function blockWindows(first: number, trips: number, reach: number): Window[] {
  if (trips <= 2 * reach + 2) return [whole(first, trips)];
  return [
    whole(first, reach + 1),
    { first: first + (trips >> 1), count: 1, standsFor: trips - 2 * reach - 2 },
    whole(first + trips - reach, reach),
  ];
}

const whole = (first: number, count: number): Window => ({ first, count, standsFor: 0 });
