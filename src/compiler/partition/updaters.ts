import { elementsIn, read } from "../../ir/expression.ts";
import { contains, isHarmlessHome, ownersOf, pinAt, scalarsOfHome, withOneOwner, type Home } from "../../ir/layout.ts";
import { linearize, scaleLinear } from "../../ir/linear.ts";
import type { Element, Loop, Statement } from "../../ir/program.ts";
import { allStatements, expressionsOf } from "../../ir/statement.ts";
import { isWrite, type Outline } from "../analysis/outline.ts";
import type { Layouts } from "./reads.ts";

/** A loop over no distributed data is shared out only if it is long enough to be worth an allreduce. */
const FEWEST_TRIPS_TO_SHARE = 64;

export const elementsOf = (statement: Statement): Element[] => [
  ...(isWrite(statement) ? [statement.target] : []),
  ...expressionsOf(statement).flatMap(elementsIn),
];

/** The one rank that makes each update of a reduction over `loop`: the owner of most of the data around it. */
export function updaterOf(
  update: Statement,
  loop: Loop,
  outline: Outline,
  layouts: Layouts,
  ranks: number,
): Home | undefined {
  const around = outline.loopsAround(update);
  const loops = around.slice(0, around.indexOf(loop) + 1);
  const homesOf = (elements: Element[]): Home[] =>
    elements
      .filter(({ array }) => layouts.get(array)!.axes.length > 0)
      .map((element) => ownersOf(element, withOneOwner(layouts.get(element.array)!, ranks)))
      .filter(isHarmlessHome)
      .filter((home) =>
        scalarsOfHome(home).every((variable) => outline.loopOf(variable, update) ?? !outline.assigns(loop, variable)),
      );
  const moves = (home: Home): boolean => loops.some(({ index }) => scalarsOfHome(home).includes(index));

  const own = homesOf(elementsOf(update));
  const nearby = homesOf(allStatements(loops[0].body).flatMap(elementsOf)).filter(moves);
  const candidates = [own.filter(moves), nearby, own].find((homes) => homes.length > 0);
  if (!candidates) return sharedTrips(loops, layouts, ranks);
  const votes = (home: Home): number => candidates.filter((other) => contains(other, home)).length;
  return candidates.reduce((best, home) => (votes(home) > votes(best) ? home : best));
}

/** Equal blocks of the trips of the outermost long loop, as in a quadrature. */
function sharedTrips(loops: readonly Loop[], layouts: Layouts, ranks: number): Home | undefined {
  for (const { index, first, last, body } of loops.toReversed()) {
    if (first.kind !== "constant" || last.kind !== "constant") continue;
    const [low, high] = [first, last].map(({ value }) => Number(value)).sort((a, b) => a - b);
    const touchesData = allStatements(body)
      .flatMap(elementsOf)
      .some(({ array }) => layouts.get(array)!.axes.length > 0);
    if (high - low + 1 < FEWEST_TRIPS_TO_SHARE || touchesData) continue;
    const axis = { size: ranks, stride: 1, block: Math.ceil((high - low + 1) / ranks) };
    return [pinAt(axis, scaleLinear(linearize(read(index)), 1, -low))];
  }
  return undefined;
}
