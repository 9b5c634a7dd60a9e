import { extentOf, sizeOf, storageOrder } from "../../ir/array.ts";
import { scalarsIn } from "../../ir/expression.ts";
import type { ArrayVariable, Element, Loop, Program, Statement } from "../../ir/program.ts";
import { tripsOf } from "../analysis/guards.ts";
import { isWrite, type Outline } from "../analysis/outline.ts";
import { LONGEST_UNSPLIT } from "../partition/layouts.ts";
import { elementsOf } from "../partition/updaters.ts";

/** For some arrays, the dimension that is spread along one axis of the grid. */
export type Alignment = ReadonlyMap<ArrayVariable, number>;

/** A statement with elements in it, and about how often it runs. */
export interface Use {
  readonly statement: Statement;
  readonly weight: number;
  /** For each loop around it, outermost first: the dimensions that the loop runs along. */
  readonly loops: readonly { readonly loop: Loop; readonly along: readonly (readonly [Element, number])[] }[];
}

/** So many of the busiest statements each propose their loops as the one to spread. */
const PROPOSERS = 3;
/** Outside the measured region, a statement only breaks ties. */
const UNMEASURED = 1e-6;

export function usesOf(outline: Outline): Use[] {
  let measuring = outline.marks.length === 0;
  const uses = outline.statements.flatMap((statement): Use[] => {
    if (statement.kind === "measure") measuring = statement.on;
    const [elements, around] = [elementsOf(statement), outline.loopsAround(statement).reverse()];
    if (elements.length === 0 || around.length === 0 || statement.kind === "call") return [];
    const repeats = outline.ancestorsOf(statement).filter(({ kind }) => kind === "repeat").length;
    const weight = around.reduce(
      (trips, loop) => trips * tripsOf(loop),
      20 ** repeats * elements.length * (measuring ? 1 : UNMEASURED),
    );
    const loops = around.map((loop) => ({
      loop,
      along: elements.flatMap((element) =>
        element.subscripts.flatMap((subscript, d) =>
          scalarsIn(subscript).includes(loop.index) && isLong(element.array, d) ? [[element, d] as const] : [],
        ),
      ),
    }));
    return [{ statement, weight, loops: loops.filter(({ along }) => along.length > 0) }];
  });
  return uses.filter(({ loops }) => loops.length > 0).sort((a, b) => b.weight - a.weight);
}

export const isLong = (array: ArrayVariable, dimension: number): boolean =>
  extentOf(array.dimensions[dimension]) > LONGEST_UNSPLIT;

/**
 * Ways of lining up the arrays' dimensions. Each starts from one loop of a busy statement and grows through the other
 * statements, busiest first, each of which adds the dimensions that move together with those already chosen.
 */
export function alignmentsOf(uses: readonly Use[], given: Alignment, language: Program["language"]): Alignment[] {
  const largestIn = ({ statement }: Use): number =>
    Math.max(...elementsOf(statement).map(({ array }) => sizeOf(array)));
  // The busiest statements may touch only work arrays, which say nothing of how the data should lie.
  const onLargest = uses.toSorted((a, b) => largestIn(b) - largestIn(a)).slice(0, 1);
  const seeds = [...uses.slice(0, PROPOSERS), ...onLargest].flatMap((use) => use.loops.map((loop) => ({ use, loop })));
  return seeds.map((seed) => {
    const chosen = new Map(given);
    const adopt = (along: Use["loops"][number]["along"]): void =>
      along.forEach(([{ array }, d]) => chosen.has(array) || chosen.set(array, d));
    adopt(seed.loop.along);
    for (const { statement, loops } of uses) {
      const agreement = ({ along }: Use["loops"][number]): number =>
        along.reduce((sum, [element, d]) => {
          const importance = sizeOf(element.array) * (isWrite(statement) && element === statement.target ? 3 : 1);
          const isSlowest = storageOrder(element.array, language).at(-1) === d;
          return (
            sum +
            importance * (chosen.has(element.array) ? +(chosen.get(element.array) === d) : isSlowest ? 2e-3 : 1e-3)
          );
        }, 0);
      adopt(loops.reduce((best, loop) => (agreement(loop) > agreement(best) ? loop : best)).along);
    }
    return chosen;
  });
}
