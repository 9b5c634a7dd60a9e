import { constant, read, scalarsIn } from "../../ir/expression.ts";
import type { Assign, Element, ScalarVariable, Statement } from "../../ir/program.ts";
import { escapes } from "../../ir/statement.ts";
import { alwaysRuns, isLiveAfter, readsOld } from "../analysis/liveness.ts";
import type { Outline } from "../analysis/outline.ts";
import type { Recurrence } from "../analysis/recurrences.ts";
import { historyOf } from "./expand-scalars.ts";
import type { Replacements } from "./replace.ts";

/**
 * A scalar that is worked out between two loops of a nest, for the inner one to read, keeps them from being tiled.
 * Keeping its value for each outer trip, at the edge of an array that lies with the result, lets it be split off.
 */
export function expandCoefficients({ write, root }: Recurrence, outline: Outline): Replacements {
  const [inner, ...around] = outline.loopsAround(write);
  const outer = around.slice(0, around.indexOf(root) + 1).map(({ index }) => index);
  const { array, subscripts } = write.target;
  const moves = (d: number): boolean => scalarsIn(subscripts[d]).includes(inner.index);
  const isPlain =
    subscripts.every((subscript) => subscript.kind === "scalar" || subscript.kind === "constant") && alwaysRuns(inner);
  const isSteady = scalarsIn(write.target).every((variable) => variable === inner.index || outer.includes(variable));
  if (
    inner === root ||
    !isPlain ||
    !isSteady ||
    escapes(root) ||
    !inner.body.includes(write) ||
    outline.parentOf(inner) !== around[0]
  )
    return new Map();

  const [saves, loads]: Assign[][] = [[], []];
  const assigned = outline
    .before(inner)
    .flatMap((statement): ScalarVariable[] =>
      statement.kind === "assign" && statement.target.kind === "scalar" ? [statement.target.variable] : [],
    );
  for (const variable of new Set(assigned)) {
    if (!readsOld(inner.body, variable) || outline.assigns(inner, variable) || isLiveAfter(inner, variable, outline))
      continue;
    const { span } = inner;
    const history = historyOf(variable, array, span);
    const element = (): Element => ({
      kind: "element",
      type: variable.type,
      array: history,
      subscripts: subscripts.map((subscript, d) => (moves(d) ? constant(array.dimensions[d].lower) : subscript)),
      span,
    });
    saves.push({ kind: "assign", target: element(), value: read(variable), span, moves: true });
    loads.push({ kind: "assign", target: read(variable), value: element(), span, moves: true });
  }
  return new Map<Statement, Statement[]>(
    loads.length > 0 ? [[inner, [...saves, { ...inner, body: [...loads, ...inner.body] }]]] : [],
  );
}
