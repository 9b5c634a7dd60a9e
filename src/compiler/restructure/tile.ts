import { constant, read, scalarsIn } from "../../ir/expression.ts";
import { gapTo, ownersOf, type GridAxis, type Pin } from "../../ir/layout.ts";
import { addLinear, linearize, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, ScalarVariable } from "../../ir/program.ts";
import { needsOf, type Fetch, type Spmd } from "../../ir/spmd.ts";
import { allStatements, expressionsOf } from "../../ir/statement.ts";
import type { Analyses } from "../analysis/analyses.ts";
import { constantStep, tripsOf } from "../analysis/guards.ts";
import { placed, seenFrom, unknownBefore, type Obstacle } from "../analysis/motion.ts";
import type { Recurrence } from "../analysis/recurrences.ts";
import { dependenceAgainst, progressOf, tiesOfNest } from "../analysis/reordering.ts";
import { allHave, blockLoop, blockPin } from "./blocks.ts";
import { clamped, expressionOf, nested } from "./replace.ts";

/** How a perfect nest runs as a pipeline: strip by strip, and within a strip block by block. */
export interface Tiling {
  readonly nest: readonly Loop[];
  /** The loops that cross from rank to rank. */
  readonly pipes: ReadonlyMap<Loop, Pin>;
  readonly stripped: Loop;
  /** A strip leans by this many trips of its loop for each trip of `along`. */
  readonly skew?: { readonly factor: number; readonly along: Loop };
  /** The fetches that stay in the nest, each with its need as seen from before the nest. */
  readonly fetches: ReadonlyMap<Fetch, Fetch>;
}

const MOST_SKEW = 3;

/** A legal tiling of the nest, or what forbids one. `fetches` are those inside it that cannot leave. */
export function planTiling(
  nest: readonly Loop[],
  recurrences: readonly Recurrence[],
  fetches: readonly Fetch[],
  spmd: Spmd,
  analyses: Analyses,
): Tiling | Obstacle {
  const pipes = new Map<Loop, Pin>();
  for (const { loop, home } of recurrences) {
    const pin = blockPin(home, loop, spmd);
    if (!pin)
      return {
        reason: `the ${loop.index.name} loop doesn't pass through each rank's block just once, as it does under BLOCK`,
        related: [],
      };
    if (!allHave(pin, nest[0].body, spmd)) return { reason: "its statements run on different ranks", related: [] };
    pipes.set(loop, pin);
  }
  const tie =
    tiesOfNest(nest, spmd, analyses) ??
    [...pipes.keys()].map((loop) => dependenceAgainst(progressOf(loop), nest, analyses)).find(Boolean);
  if (tie) return tie;
  const lifted = new Map<Fetch, Fetch>();
  for (const fetch of fetches) {
    const outcome = lift(fetch, nest[0], [...pipes.values()], spmd, analyses);
    if ("reason" in outcome) return outcome;
    lifted.set(fetch, outcome);
  }

  const isFixed = (loop: Loop): boolean =>
    constantStep(loop) !== undefined &&
    !expressionsOf(loop)
      .flatMap(scalarsIn)
      .some((variable) => analyses.outline.assigns(nest[0], variable));
  const candidates = nest.filter((loop) => isFixed(loop) && (!pipes.has(loop) || pipes.size > 1));
  let obstacle: Obstacle = { reason: "no other loop of fixed bounds is there to cut into strips", related: [] };
  for (const stripped of candidates.toSorted((a, b) => +pipes.has(a) - +pipes.has(b) || tripsOf(b) - tripsOf(a))) {
    const against = dependenceAgainst(progressOf(stripped), nest, analyses);
    if (!against) return { nest, pipes, stripped, fetches: lifted };
    obstacle = against;
    const along = nest.slice(0, nest.indexOf(stripped)).find((loop) => pipes.has(loop) && isFixed(loop));
    for (let factor = 1; along && Math.abs(constantStep(stripped)!) === 1 && factor <= MOST_SKEW; factor++) {
      const leaning = addLinear(progressOf(stripped), progressOf(along), factor);
      if (!dependenceAgainst(leaning, nest, analyses))
        return { nest, pipes, stripped, skew: { factor, along }, fetches: lifted };
    }
  }
  return obstacle;
}

/** A fetch can go before a tile if whatever the tile writes of its data is written by the reader itself. */
function lift(
  fetch: Fetch,
  root: Loop,
  pins: readonly Pin[],
  spmd: Spmd,
  { outline, printer }: Analyses,
): Fetch | Obstacle {
  let [[need], at] = [needsOf(fetch), fetch.receive.before];
  for (; at !== root; at = outline.parentOf(at)!) need = seenFrom(outline.parentOf(at)!, at, need, outline);
  const { element, readers } = need;
  const owners = ownersOf(element, spmd.layouts.get(element.array)!);
  const name = printer.expression(element);
  const unknown = unknownBefore(need, [root], outline);
  if (unknown) return { reason: `for ${name}, ${unknown.reason}`, related: [element.span, ...unknown.related] };
  const isAlongPipes = (owner: Pin): boolean =>
    pins.some((pin) => gapTo(pin, [owner]) !== undefined) || readers.every((home) => gapTo(owner, home) === 0);
  const writesAgree = outline
    .writesIn(root, element.array)
    .every(({ target }) => pins.every((pin) => gapTo(pin, ownersOf(target, spmd.layouts.get(target.array)!)) === 0));
  if (
    !owners.every(isAlongPipes) ||
    !writesAgree ||
    !readers.every((home) => pins.every((pin) => gapTo(pin, home) === 0))
  ) {
    return { reason: `${name} comes from ranks that are not upstream in the pipeline`, related: [element.span] };
  }
  return placed(fetch, root, need);
}

export interface Tiled {
  /** The strip loop, the block loops and the nest's own loops, outermost first. */
  readonly loops: readonly Loop[];
  readonly blockLoops: ReadonlyMap<Loop, GridAxis>;
  readonly fetches: ReadonlyMap<Fetch, Fetch>;
}

export function tile({ nest, pipes, stripped, skew, fetches }: Tiling, size: number, { layouts }: Spmd): Tiled {
  const step = constantStep(stripped)!;
  const index: ScalarVariable = { ...stripped.index, name: `${stripped.index.name}_strip`, temporary: true };
  const lean = (value: Linear): Linear =>
    scaleLinear(value, skew ? skew.factor * Math.sign(step) * constantStep(skew.along)! : 0);
  const bound = (end: "first" | "last"): Linear =>
    addLinear(linearize(stripped[end]), lean(linearize((skew?.along ?? stripped)[end])));
  const [first, last] = [bound("first"), bound("last")].map((form) => expressionOf(form, index.type));
  const strips: Loop = { ...stripped, index, first, last, step: constant(size * step, index.type) };
  const start = addLinear(linearize(read(index)), lean(linearize(read((skew?.along ?? stripped).index))), -1);
  const ends = [start, scaleLinear(start, 1, (size - 1) * step)];

  const blocks = new Map([...pipes].map(([loop, pin]) => [loop, blockLoop(loop, pin)]));
  const own = nest.map((loop) => {
    const block = blocks.get(loop);
    const [low, high] = step > 0 ? ends : ends.toReversed();
    const narrowed =
      loop !== stripped ? loop : skew ? clamped(loop, low, high) : { ...clamped(loop, low, high), first: read(index) };
    return block ? clamped(narrowed, block.low, block.high) : narrowed;
  });
  const loops = nested(
    [strips, ...[...blocks.values()].map(({ header }) => header), ...own],
    nest[nest.length - 1].body,
  );
  const inner = loops.slice(-nest.length);

  /** With one pipe, only the trips at a block's edge read from another rank, and only those are worth planning. */
  const edgeOf = (owners: readonly Pin[]): Linear[] => {
    const [[loop, pin]] = pipes;
    const [gap, { low, high }] = [gapTo(pin, owners), blocks.get(loop)!];
    if (pipes.size > 1 || !gap) return [];
    const position = scaleLinear(linearize(read(loop.index)), 1, gap);
    return [scaleLinear(gap < 0 ? addLinear(low, position, -1) : addLinear(position, high, -1), 1, -1)];
  };
  const moved = [...fetches].map(([old, fetch]): [Fetch, Fetch] => {
    const [need] = needsOf(fetch);
    const guards = [...need.guards, ...edgeOf(ownersOf(need.element, layouts.get(need.element.array)!))];
    return [old, placed(fetch, inner[0], { ...need, loops: [...inner, ...need.loops.slice(nest.length)], guards })];
  });
  return {
    loops,
    blockLoops: new Map([...pipes.values()].map(({ axis }, i) => [loops[i + 1], axis])),
    fetches: new Map(moved),
  };
}

export const isInside = (fetch: Fetch, root: Loop): boolean => allStatements(root.body).includes(fetch.receive.before);
