import { countTrips } from "../../ir/integers.ts";
import { refuseSubscript } from "../../ir/array.ts";
import { elementsAlwaysRead, evaluate, isHarmless, scalarsIn } from "../../ir/expression.ts";
import type { Expression, Program, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, escapes, expressionsOf } from "../../ir/statement.ts";
import { isWrite } from "./outline.ts";

export type Indices = ReadonlyMap<ScalarVariable, number>;

/** Deeper loops are tried at their first trip only, or the corners would be too many. */
const DEEPEST_CORNER = 5;

/** The value of an expression, if these loop indices decide it. */
export function valueAt(expression: Expression, indices: Indices): number | undefined {
  const known = isHarmless(expression) && scalarsIn(expression).every((variable) => indices.has(variable));
  return known ? Number(evaluate(expression, (variable) => indices.get(variable)!)) : undefined;
}

/**
 * Refuses a subscript that is out of bounds in the first or last trip of its loops, which is where such faults nearly
 * always are. A timing run computes no values and would miss them. Only trips that are sure to happen are tried.
 */
export function checkBounds(program: Program): void {
  visit(program.body, new Map());
}

/** Returns whether control is sure to reach the end of the body. */
function visit(body: readonly Statement[], indices: Indices): boolean {
  return body.every((statement) => {
    const elements = expressionsOf(statement).flatMap(elementsAlwaysRead);
    for (const element of isWrite(statement) ? [...elements, statement.target] : elements) {
      element.array.dimensions.forEach(({ lower, upper }, d) => {
        const index = valueAt(element.subscripts[d], indices);
        if (index !== undefined && (index < lower || index > upper)) refuseSubscript(element, d, index);
      });
    }
    if (statement.kind === "loop") {
      const [first, last, step] = expressionsOf(statement).map((bound) => valueAt(bound, indices));
      const trips = first !== undefined && last !== undefined && step ? countTrips(first, last, step) : 0;
      const at = (trip: number): Indices => new Map(indices).set(statement.index, first! + trip * step!);
      if (trips > 0) visit(statement.body, at(0));
      if (trips > 1 && indices.size < DEEPEST_CORNER && !escapes(statement)) visit(statement.body, at(trips - 1));
    } else if (statement.kind === "if") {
      const holds = valueAt(statement.condition, indices);
      if (holds !== undefined) return visit(holds ? statement.body : statement.otherwise, indices);
    } else if ("body" in statement) {
      visit(statement.body, indices);
    }
    return !escapes(statement) && !neverEnds(statement);
  });
}

const neverEnds = (statement: Statement): boolean =>
  statement.kind === "repeat" && !allStatements(statement.body).some(({ kind }) => kind === "exit");
