import { isHarmless, scalarsIn } from "../../ir/expression.ts";
import { Printer } from "../../ir/print.ts";
import type { Statement } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import { needsOf, Purpose, type Spmd } from "../../ir/spmd.ts";
import { expressionsOf, targetOf } from "../../ir/statement.ts";
import { isFloat } from "../../ir/value.ts";
import type { Outline } from "../analysis/outline.ts";
import { elementsOf } from "./updaters.ts";

const RESULTS: Partial<Record<string, string>> = { add: "sum", multiply: "product", min: "minimum", max: "maximum" };

/** Tells of the reductions, of what is resolved at run time, and of work that the ranks cannot share. */
export function partitionRemarks(spmd: Spmd, outline: Outline): Remark[] {
  const printer = new Printer(spmd.program.language);
  const reductions = spmd.combines.map(({ variable, operator, loop, updates }): Remark => {
    const result = RESULTS[operator] ?? "result";
    const order =
      isFloat(variable.type) && ["add", "multiply"].includes(operator)
        ? " The order changes, and with it the last bits."
        : "";
    const name = variable.temporary ? `This ${result}` : variable.name;
    const message = `${name} is a reduction over the ${loop.index.name} loop: each rank forms a partial ${result}, and one allreduce combines them.${order}`;
    return { pass: "reduction", applied: true, span: updates[0].span, message };
  });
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
  return [...reductions, ...resolved, ...repeated];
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
