import { subexpressions } from "../../ir/expression.ts";
import type { Home } from "../../ir/layout.ts";
import type { Expression, Label, Statement, Variable } from "../../ir/program.ts";
import { needsOf, Purpose, type Fetch, type Need, type Spmd } from "../../ir/spmd.ts";
import { allStatements, childrenOf, expressionsOf, targetOf } from "../../ir/statement.ts";
import { workOf } from "../../ir/work.ts";

/** The part of a program that a timing run has to go through. */
export interface Slice {
  readonly fetches: readonly Fetch[];
  /** The statements whose work is charged. */
  readonly charged: ReadonlySet<Statement>;
  /** The statements whose values decide control flow or messages, with the loops and conditions around them. */
  readonly computed: ReadonlySet<Statement>;
  /** Both of those, and whatever holds a message. */
  readonly visited: ReadonlySet<Statement>;
}

interface Place {
  readonly around: readonly Statement[];
  readonly position: number;
  /** The position of the last statement that can run before this one does. */
  readonly horizon: number;
}

const positionsOf = (homes: readonly Home[]): Expression[] =>
  homes.flat().flatMap(({ position }) => position.terms.map(({ atom }) => atom));

const decidersOf = ({ element, readers, loops, guards }: Need): Expression[] => [
  ...element.subscripts,
  ...positionsOf(readers),
  ...loops.flatMap(expressionsOf),
  ...guards.flatMap(({ terms }) => terms.map(({ atom }) => atom)),
];

export function sliceOf(spmd: Spmd): Slice {
  const places = placesOf(spmd.program.body);
  const measurable = measurableStatements(spmd.program.body);
  const fetches = spmd.fetches.filter(({ measured, send }) => measured && measurable.has(send.before));
  const charged = new Set([...measurable].filter((statement) => workOf(statement, spmd) > 0));
  const [computed, visited] = [new Set<Statement>(), new Set<Statement>()];
  /** A variable, or a part of the library's state, matters up to this position. */
  const wantedUntil = new Map<Variable | string, number>();

  const want = (thing: Variable | string, user: Statement): void => {
    const { around, horizon } = places.get(user)!;
    if (around.some((loop) => loop.kind === "loop" && loop.index === thing)) return;
    wantedUntil.set(thing, Math.max(horizon, wantedUntil.get(thing) ?? -1));
  };
  const wantAll = (expressions: readonly Expression[], user: Statement): void => {
    for (const part of expressions.flatMap((expression) => subexpressions(expression))) {
      if (part.kind === "scalar") want(part.variable, user);
      if (part.kind === "element") want(part.array, user);
    }
  };
  const updates = new Set(spmd.combines.flatMap((combine) => combine.updates));
  const visit = (statement: Statement): void => {
    for (const control of [statement, ...places.get(statement)!.around].filter((step) => !visited.has(step))) {
      visited.add(control);
      if ("body" in control) wantAll(expressionsOf(control), control);
      if (updates.has(control)) wantAll(positionsOf(spmd.executors.get(control)!.homes), control);
    }
  };
  const homesOf = (statement: Statement): readonly Home[] => spmd.executors.get(statement)?.homes ?? [];
  const compute = (statement: Statement): void => {
    visit(statement);
    for (const step of [statement, ...places.get(statement)!.around]) computed.add(step);
    wantAll(expressionsOf(statement), statement);
    if (statement.kind === "call") for (const state of statement.routine.reads) want(state, statement);
  };

  for (const statement of charged) {
    visit(statement);
    wantAll(positionsOf(homesOf(statement)), statement);
  }
  const plan = (needs: readonly Need[], point: Statement): void => {
    for (const need of needs) {
      const inner = new Set<unknown>(need.loops.map(({ index }) => index));
      for (const part of decidersOf(need).flatMap((expression) => subexpressions(expression))) {
        if (part.kind === "element" || (part.kind === "scalar" && !inner.has(part.variable))) wantAll([part], point);
      }
    }
  };
  for (const fetch of fetches) {
    places.get(fetch.send.before)!.around.forEach(visit);
    plan(needsOf(fetch), fetch.send.before);
  }
  for (const combine of spmd.combines) {
    visit(combine.loop);
    if (combine.kind === "array") plan(combine.needs, combine.loop);
  }

  const blocks = new Map<Label, Statement>(
    [...places.keys()].flatMap((block) => (block.kind === "block" ? [[block.label, block]] : [])),
  );
  const matters = (statement: Statement, { position }: Place): boolean => {
    if (statement.kind === "exit") return visited.has(blocks.get(statement.label)!);
    if (statement.kind === "stop" || statement.kind === "measure") return true;
    if (statement.kind === "repeat") return (spmd.executors.get(statement)?.purpose ?? Purpose.print) > Purpose.print;
    const changed = [targetOf(statement) ?? [], statement.kind === "call" ? statement.routine.writes : []].flat();
    return changed.some((thing) => position <= (wantedUntil.get(thing) ?? -1));
  };
  const done = new Set<Statement>();
  for (let known = -1; known !== done.size;) {
    known = done.size;
    for (const [statement, place] of [...places].reverse()) {
      if (done.has(statement) || !matters(statement, place)) continue;
      done.add(statement);
      compute(statement);
    }
  }
  return { fetches, charged, computed, visited };
}

function placesOf(body: readonly Statement[]): Map<Statement, Place> {
  const places = new Map<Statement, Place>();
  const enter = (statement: Statement, around: readonly Statement[], loopEnd?: number): void => {
    const position = places.size;
    places.set(statement, { around, position, horizon: loopEnd ?? position - 1 });
    const repeats = statement.kind === "loop" || statement.kind === "repeat";
    const end = loopEnd ?? (repeats ? position + allStatements(statement.body).length : undefined);
    const inside = [statement, ...around];
    for (const child of childrenOf(statement)) enter(child, inside, end);
  };
  for (const statement of body) enter(statement, []);
  return places;
}

/** Leaves out the top-level statements that are sure to lie outside the measured region. */
function measurableStatements(body: readonly Statement[]): Set<Statement> {
  const hasMark = (statements: readonly Statement[]): boolean =>
    allStatements(statements).some(({ kind }) => kind === "measure");
  let mayBeOn = !hasMark(body);
  const kept = body.filter((statement) => {
    mayBeOn = statement.kind === "measure" ? statement.on : mayBeOn || hasMark([statement]);
    return mayBeOn;
  });
  return new Set(allStatements(kept));
}
