import { elementsIn } from "../../ir/expression.ts";
import { ownersOf, scalarsOfHome, type Home, type Layout } from "../../ir/layout.ts";
import type { ArrayVariable, Element, Loop, Program, Statement } from "../../ir/program.ts";
import { Purpose, type Combine, type Executor, type Fetch, type Reference, type Spmd } from "../../ir/spmd.ts";
import { allStatements } from "../../ir/statement.ts";
import type { Analyses } from "../analysis/analyses.ts";
import { isWrite, type Outline } from "../analysis/outline.ts";
import { findReductions } from "../analysis/reductions.ts";
import { privatizingLoops } from "../analysis/work-arrays.ts";
import { arrayReductionOf } from "./array-reductions.ts";
import { Demand, type Decisions, type Reduction } from "./demand.ts";
import { placeArrays, type Placement, type Placed } from "./layouts.ts";
import { elementsOf, updaterOf } from "./updaters.ts";

const PRIVATE: Layout = { axes: [], grid: [], text: "private", private: true };

/** The reductions that an earlier partition, or a pass, has decided on. */
export interface Commitments {
  /** Their updating statements. */
  readonly updates: ReadonlySet<Statement>;
  /** For the update in the first pass of a scan: the loop of its second pass. */
  readonly scans: ReadonlyMap<Statement, Loop>;
}

/** The baseline: owners compute, and each remote element of each reference is a message of its own. */
export function partition(program: Program, analyses: Analyses, placement: Placement, commitments?: Commitments): Spmd {
  const { outline } = analyses;
  const { ranks } = placement;
  const placed = placeArrays(program, placement);
  const workArrays = findWorkArrays(program, outline, placed);
  for (;;) {
    const layouts = new Map(
      [...placed].map(([array, { layout }]) => [array, workArrays.has(array) ? PRIVATE : layout]),
    );
    const { demand, reductions } = assignWork(program, analyses, { ranks, layouts, workArrays }, commitments);
    // A work array that every rank would have to fill is better distributed.
    const shared = outline.statements
      .filter(isWrite)
      .filter((write) => workArrays.has(write.target.array) && demand.executors.get(write)?.homes[0]?.length === 0);
    for (const { target } of shared) workArrays.delete(target.array);
    if (shared.length > 0) continue;
    const { executors } = demand;
    return {
      program,
      source: program,
      ranks,
      layouts,
      executors,
      blockLoops: new Map(),
      ...exchangesOf(outline, demand, reductions),
    };
  }
}

function findWorkArrays(
  program: Program,
  outline: Outline,
  placed: ReadonlyMap<ArrayVariable, Placed>,
): Map<ArrayVariable, Loop[]> {
  const spreadBy = new Map<Loop, ArrayVariable[]>();
  for (const statement of outline.statements) {
    for (const element of elementsOf(statement)) {
      for (const index of scalarsOfHome(ownersOf(element, placed.get(element.array)!.layout))) {
        const loop = outline.loopOf(index, statement);
        if (loop && !spreadBy.get(loop)?.push(element.array)) spreadBy.set(loop, [element.array]);
      }
    }
  }
  const found = new Map<ArrayVariable, Loop[]>();
  for (const [array, { directed }] of placed) {
    const loops = directed
      ? []
      : privatizingLoops(program.body, array, (loop) => spreadBy.get(loop)?.includes(array) === false);
    if (loops?.length) found.set(array, loops);
  }
  return found;
}

function assignWork(
  program: Program,
  analyses: Analyses,
  given: Omit<Decisions, "reductions" | "updaters">,
  commitments?: Commitments,
): { demand: Demand; reductions: Reduction[] } {
  const { outline } = analyses;
  const updaters = new Map<Statement, Home>();
  const plain = commitments ? undefined : new Demand(program, outline, { ...given, reductions: [], updaters });
  const isWanted = (update: Statement): boolean =>
    plain ? gainsFromReducing(plain.executors.get(update)) : commitments!.updates.has(update);
  const reductions: Reduction[] = [];
  for (const reduction of given.ranks > 1 ? findReductions(program.body) : []) {
    const { loop, updates } = reduction;
    if (!updates.every(isWanted)) continue;
    const scan = commitments?.scans.get(updates[0]);
    const spread = scan?.body.find(isWrite)?.target;
    const homes = updates.map((update) =>
      spread
        ? ownersOf(spread, given.layouts.get(spread.array)!)
        : updaterOf(update, loop, outline, given.layouts, given.ranks),
    );
    if (homes.includes(undefined)) continue;
    const all = [...updates, ...(scan?.body ?? [])];
    all.forEach((update, i) => allStatements([update]).forEach((part) => updaters.set(part, homes[i] ?? homes[0]!)));
    reductions.push({ ...reduction, updates: all, scan });
  }
  for (const update of [...(commitments?.updates ?? [])].filter(isWrite).filter((write) => !updaters.has(write))) {
    const reduction = arrayReductionOf(update, given, analyses);
    if (reduction && reductions.push(reduction)) updaters.set(update, reduction.needs[0].readers[0]);
  }
  return {
    demand: plain && reductions.length === 0 ? plain : new Demand(program, outline, { ...given, reductions, updaters }),
    reductions,
  };
}

/** A sum that an outer loop already spreads over the ranks is best left to its reader, and so is one inside a PRINT. */
function gainsFromReducing(executor: Executor | undefined): boolean {
  return !executor || (executor.purpose !== Purpose.print && executor.homes.flatMap(scalarsOfHome).length === 0);
}

function exchangesOf(
  outline: Outline,
  demand: Demand,
  reductions: readonly Reduction[],
): Pick<Spmd, "references" | "fetches" | "combines"> {
  const references: Reference[] = [];
  const fetches = outline.statements.flatMap((before) =>
    demand.remoteReads.get(before)!.map(({ source, statement, readers }): Fetch => {
      const element = source as Element;
      const reference = references.push({ span: element.span, variable: element.array }) - 1;
      const point = { before, stage: stageOf(element, readers.homes) };
      const need = { reference, element, statement, readers: readers.homes, loops: [], guards: [] };
      return { send: point, receive: point, parts: [[need]], measured: readers.purpose === Purpose.compute };
    }),
  );
  const combines = reductions.map((reduction): Combine => {
    const { span } = reduction.kind === "array" ? reduction.needs[0].element : reduction.updates[0];
    const reference = references.push({ span, variable: reduction.variable }) - 1;
    return reduction.kind === "array"
      ? { ...reduction, reference, needs: reduction.needs.map((need) => ({ ...need, reference })) }
      : { ...reduction, reference };
  });
  return { references, fetches, combines };
}

/** An element can be sent once the elements that say where it lies, and who reads it, have arrived. */
function stageOf(element: Element, readers: readonly Home[]): number {
  const positions = readers.flat().flatMap(({ position }) => position.terms.map(({ atom }) => atom));
  const deciding = [...element.subscripts, ...positions].flatMap(elementsIn);
  return Math.max(0, ...deciding.map((other) => stageOf(other, []) + 1));
}
