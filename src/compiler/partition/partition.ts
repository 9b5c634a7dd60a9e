import { elementsIn } from "../../ir/expression.ts";
import { ownersOf, scalarsOfHome, type Home, type Layout } from "../../ir/layout.ts";
import type { ArrayVariable, Element, Loop, Program, Statement } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import { Purpose, type Executor, type Fetch, type Reference, type Spmd } from "../../ir/spmd.ts";
import { allStatements } from "../../ir/statement.ts";
import { isWrite, type Outline } from "../analysis/outline.ts";
import { findReductions, type Reduction } from "../analysis/reductions.ts";
import { privatizingLoops } from "../analysis/work-arrays.ts";
import { Demand, type Decisions } from "./demand.ts";
import { partitionRemarks } from "./explain.ts";
import { layoutRemark, placeArrays, type LayoutOptions, type Placed } from "./layouts.ts";
import { elementsOf, updaterOf } from "./updaters.ts";

const PRIVATE: Layout = { axes: [], grid: [], text: "private", private: true };

/** The baseline: owners compute, and each remote element of each reference is a message of its own. */
export function partition(
  program: Program,
  outline: Outline,
  options: LayoutOptions,
): { spmd: Spmd; remarks: Remark[] } {
  const { ranks } = options;
  const placed = placeArrays(program, options);
  const workArrays = findWorkArrays(program, placed);
  for (;;) {
    const layouts = new Map(
      [...placed].map(([array, { layout }]) => [array, workArrays.has(array) ? PRIVATE : layout]),
    );
    const { demand, reductions } = assignWork(program, outline, { ranks, layouts, workArrays });
    // A work array that every rank would have to fill is better distributed.
    const shared = outline.statements
      .filter(isWrite)
      .filter((write) => workArrays.has(write.target.array) && demand.executors.get(write)?.homes[0]?.length === 0);
    for (const { target } of shared) workArrays.delete(target.array);
    if (shared.length > 0) continue;

    const spmd: Spmd = {
      program,
      ranks,
      layouts,
      executors: demand.executors,
      ...exchangesOf(outline, demand, reductions),
    };
    const named = [...placed].filter(([array]) => !array.temporary);
    const remarks = named.map(([array, { directed }]) =>
      layoutRemark(array, { layout: layouts.get(array)!, directed }, ranks),
    );
    return { spmd, remarks: [...remarks, ...partitionRemarks(spmd, outline)] };
  }
}

function findWorkArrays(program: Program, placed: ReadonlyMap<ArrayVariable, Placed>): Map<ArrayVariable, Loop[]> {
  const spreadBy = new Map<Loop, ArrayVariable[]>();
  for (const loop of allStatements(program.body).filter((statement) => statement.kind === "loop")) {
    const moves = (element: Element): boolean =>
      scalarsOfHome(ownersOf(element, placed.get(element.array)!.layout)).includes(loop.index);
    spreadBy.set(
      loop,
      allStatements(loop.body)
        .flatMap(elementsOf)
        .filter(moves)
        .map(({ array }) => array),
    );
  }
  const found = new Map<ArrayVariable, Loop[]>();
  for (const [array, { directed }] of placed) {
    if (directed) continue;
    const loops = privatizingLoops(
      program.body,
      array,
      (loop) => spreadBy.get(loop)!.length > 0 && !spreadBy.get(loop)!.includes(array),
    );
    if (loops?.length) found.set(array, loops);
  }
  return found;
}

function assignWork(
  program: Program,
  outline: Outline,
  given: Omit<Decisions, "reductions" | "updaters">,
): { demand: Demand; reductions: Reduction[] } {
  const updaters = new Map<Statement, Home>();
  const plain = new Demand(program, outline, { ...given, reductions: [], updaters });
  const reductions = (given.ranks > 1 ? findReductions(program.body) : []).filter(({ loop, updates }) => {
    if (!updates.every((update) => gainsFromReducing(plain.executors.get(update)))) return false;
    const homes = updates.map((update) => updaterOf(update, loop, outline, given.layouts, given.ranks));
    if (homes.includes(undefined)) return false;
    updates.forEach((update, i) => updaters.set(update, homes[i]!));
    return true;
  });
  return {
    demand: reductions.length > 0 ? new Demand(program, outline, { ...given, reductions, updaters }) : plain,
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
  const combines = reductions.map((reduction) => ({
    ...reduction,
    reference: references.push({ span: reduction.updates[0].span, variable: reduction.variable }) - 1,
  }));
  return { references, fetches, combines };
}

/** An element can be sent once the elements that say where it lies, and who reads it, have arrived. */
function stageOf(element: Element, readers: readonly Home[]): number {
  const positions = readers.flat().flatMap(({ position }) => position.terms.map(({ atom }) => atom));
  const deciding = [...element.subscripts, ...positions].flatMap(elementsIn);
  return Math.max(0, ...deciding.map((other) => stageOf(other, []) + 1));
}
