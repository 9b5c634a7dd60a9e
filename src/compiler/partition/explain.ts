import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import type { Layout } from "../../ir/layout.ts";
import type { ArrayVariable, Statement } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import { countsEachTerm, needsOf, Purpose, type Combine, type Spmd } from "../../ir/spmd.ts";
import { expressionsOf, targetOf } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";
import type { Analyses } from "../analysis/analyses.ts";
import type { Outline } from "../analysis/outline.ts";
import type { Placed } from "./layouts.ts";
import { elementsOf } from "./updaters.ts";

const RESULTS: Partial<Record<string, string>> = { add: "sum", multiply: "product", min: "minimum", max: "maximum" };

/** Tells of the layouts, the reductions, what is resolved at run time, and work that the ranks cannot share. */
export function partitionRemarks(
  spmd: Spmd,
  { outline, printer }: Analyses,
  placed: ReadonlyMap<ArrayVariable, Placed>,
): Remark[] {
  const layouts = [...spmd.layouts]
    .filter(([array]) => !array.temporary)
    .map(([array, layout]) => layoutRemark(array, layout, placed.get(array)!.directed, spmd.ranks));
  const reductions = spmd.combines.map((combine): Remark => ({
    pass: "reduction",
    applied: true,
    span: combine.updates[0].span,
    message: describe(combine),
  }));
  const resolved = spmd.fetches
    .filter(({ measured }) => measured)
    .flatMap(needsOf)
    .filter(({ element }) => !element.subscripts.every(isHarmless))
    .map(({ element }): Remark => {
      const message = `Only the run knows who owns ${printer.expression(element)}, so every rank evaluates the subscript and the owner sends that one element.`;
      return { pass: "partition", applied: true, span: element.span, message };
    });
  const repeated = outline.statements.flatMap((statement): Remark[] => {
    const message = whyEveryRank(statement, spmd, outline);
    return message ? [{ pass: "partition", applied: false, span: statement.span, message }] : [];
  });
  return [...layouts, ...reductions, ...resolved, ...repeated];
}

function layoutRemark(array: ArrayVariable, layout: Layout, directed: boolean, ranks: number): Remark {
  const over = layout.grid.length > 1 ? `a ${layout.grid.join(" × ")} grid` : `${ranks} ranks`;
  const how = layout.private
    ? "is a work array: each trip fills it before reading it, so every rank keeps its own"
    : layout.axes.length > 0
      ? `is distributed ${layout.text} over ${over}${directed ? "" : ", by the compiler's choice"}`
      : `is on every rank${directed || ranks === 1 ? "" : ", because it is small or holds text"}`;
  return {
    pass: "layout",
    applied: true,
    span: (directed && array.mapping?.span) || array.span,
    message: `${array.name} ${how}.`,
  };
}

function describe(combine: Combine): string {
  const { variable, operator, loop } = combine;
  const result = RESULTS[operator] ?? "result";
  const name = variable.temporary ? `This ${result}` : variable.name;
  const order =
    isFloat(variable.type) && countsEachTerm(operator) ? " The order changes, and with it the last bits." : "";
  const partial = `over the ${loop.index.name} loop: each rank forms a partial ${result}`;
  if (combine.kind === "array")
    return `${name} is an array reduction ${partial} for each element, and they meet at its owner.${order}`;
  if (combine.scan)
    return `${name} is a scan ${partial}, learns that of the ranks before it, and goes through its block again from there.${order}`;
  const place =
    combine.companions.length > 0
      ? `, with ${combine.companions.map((companion) => companion.name).join(" and ")},`
      : "";
  return `${name}${place} is a reduction ${partial}, and one allreduce combines them.${order}`;
}

function whyEveryRank(statement: Statement, { executors, layouts }: Spmd, outline: Outline): string | undefined {
  const executor = executors.get(statement);
  const [loop] = outline.loopsAround(statement);
  if (!loop || executor?.purpose !== Purpose.compute || executor.homes[0].length > 0) return undefined;
  const sweeps = elementsOf(statement).some(
    (element) => layouts.get(element.array)!.axes.length > 0 && scalarsIn(element).includes(loop.index),
  );
  if (!sweeps) return undefined;
  const target = targetOf(statement);
  const prefix = `Every rank runs this for every ${loop.index.name}`;
  if (statement.kind !== "assign" || !target) {
    return `${prefix}: it decides on messages, exits or values that any rank may be concerned with.`;
  }
  if (target.kind === "array") return `${prefix}, because each keeps a copy of ${target.name}.`;
  const carried = expressionsOf(statement).flatMap(scalarsIn).includes(target);
  return `${prefix}: ${target.name} ${carried ? "carries a value from trip to trip, and is not a plain reduction" : "is needed by all of them"}.`;
}
