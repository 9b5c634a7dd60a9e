import { constant, evaluate, read, scalarsIn } from "../../ir/expression.ts";
import { linearize } from "../../ir/linear.ts";
import type { Assign, Expression, ScalarVariable, Statement } from "../../ir/program.ts";
import { allStatements, assignedIn, withBodies } from "../../ir/statement.ts";
import { difference, expressionOf, fold, isPure, product, rewrite, simplify, sum } from "./fold.ts";
import {
  assignment,
  isField,
  mapStatements,
  scalarTargetOf,
  subscriptScalars,
  withExpressions,
  type Body,
} from "./statements.ts";
import { Tracer, type States } from "./toggle-states.ts";

const MOST_VALUES = 4;

/**
 * A toggle is a scalar that takes a few values, which come from constants and other toggles alone: the plane that a
 * swapped pointer leads to, or `old` and `new`. Where one of them follows from another, this says so in an assignment,
 * so that subscripts come to read `p` and `1 - p`.
 */
export function relateToggles(program: Body): Body {
  const body = rescale(program, findToggles(program));
  const toggles = [...findToggles(body).keys()];
  if (toggles.length < 2) return body;
  const tracer = new Tracer(toggles, body);
  if (tracer.overflowed) return body;
  const changes = (statement: Statement): boolean =>
    [...assignedIn([statement])].some((variable) => toggles.includes(variable as ScalarVariable));
  const relate = (statements: Body): Statement[] =>
    statements.flatMap((original, at) => {
      if (!changes(original)) return [original];
      let statement = withBodies(original, relate);
      if (statement.kind === "loop" || statement.kind === "repeat") {
        statement = {
          ...statement,
          body: [...relations(toggles, tracer.heads.get(original), original), ...statement.body],
        };
      }
      const next = statements[at + 1];
      return next?.kind === "assign" && changes(next)
        ? [statement]
        : [statement, ...relations(toggles, tracer.ends.get(original), original)];
    });
  return relate(body);
}

/** With the values that are assigned to each, in ascending order. */
function findToggles(body: Body): Map<ScalarVariable, number[]> {
  const values = new Map(
    [...subscriptScalars(body)].filter(({ type }) => type === "int32").map((variable) => [variable, new Set<number>()]),
  );
  const writers = allStatements(body).filter((statement) => values.has(scalarTargetOf(statement)!));
  for (let changed = true; changed;) {
    changed = false;
    for (const statement of writers) {
      const variable = scalarTargetOf(statement)!;
      const own = values.get(variable);
      if (!own) continue;
      const { size } = own;
      const inputs =
        statement.kind === "assign" && isPure(statement.value) ? [...new Set(scalarsIn(statement.value))] : undefined;
      const closed = inputs && inputs.length <= 2 && inputs.every((input) => values.has(input));
      if (closed) {
        const choices = inputs.reduce<number[][]>(
          (all, input) => all.flatMap((some) => [...values.get(input)!].map((value) => [...some, value])),
          [[]],
        );
        for (const choice of choices)
          own.add(evaluate((statement as Assign).value, (input) => choice[inputs.indexOf(input)]) as number);
      }
      if (!closed || own.size > MOST_VALUES) values.delete(variable);
      changed ||= own.size > size || !values.has(variable);
    }
  }
  const inOrder = [...new Set(writers.map((statement) => scalarTargetOf(statement)!))].filter((variable) =>
    values.has(variable),
  );
  return new Map(inOrder.map((variable) => [variable, [...values.get(variable)!].sort((a, b) => a - b)]));
}

/** Makes an offset that swaps between parts of one array count those parts, and drops one that never changes. */
function rescale(body: Body, toggles: ReadonlyMap<ScalarVariable, number[]>): Body {
  const scales = new Map<ScalarVariable, { least: number; gap: number }>();
  for (const [variable, values] of toggles) {
    const [least, gap] = [values[0], (values[1] ?? values[0]) - values[0]];
    const isEven = values.length === 1 || (gap > 1 && values.every((value) => (value - least) % gap === 0));
    if (isField(variable) && isEven) scales.set(variable, { least, gap });
  }
  if (scales.size === 0) return body;
  const expand = (part: Expression): Expression => {
    const scale = part.kind === "scalar" && scales.get(part.variable);
    return scale ? sum(constant(scale.least), product(constant(scale.gap), part)) : part;
  };
  return mapStatements(body, (original) => {
    const statement = withExpressions(original, (expression) => rewrite(expression, expand));
    const scale = scales.get(scalarTargetOf(statement)!);
    if (!scale || statement.kind !== "assign") return statement;
    const { gap } = scale;
    if (gap === 0) return [];
    const excess = difference(statement.value, constant(scale.least));
    const form = linearize(excess);
    const terms = form.terms.map(({ atom, coefficient }) => ({ atom, coefficient: coefficient / gap }));
    const exact = [form.constant / gap, ...terms.map((term) => term.coefficient)].every(Number.isInteger);
    return {
      ...statement,
      value: exact
        ? expressionOf({ constant: form.constant / gap, terms })
        : fold("divide", "int32", excess, constant(gap)),
    };
  });
}

function relations(toggles: readonly ScalarVariable[], states: States | undefined, { span }: Statement): Statement[] {
  const columns = toggles.map((_, i) => [...(states?.values() ?? [])].map((state) => state[i]));
  const leaders: number[] = [];
  const variety = columns.map((column) => new Set(column).size);
  const order = [...toggles.keys()].filter((i) => variety[i] > 1).sort((a, b) => variety[b] - variety[a]);
  return order.flatMap((i) => {
    const variable = toggles[i];
    for (const leader of leaders) {
      const value = formula(read(toggles[leader]), columns[leader], columns[i]);
      if (value) return [assignment(variable, value, span)];
    }
    leaders.push(i);
    return [];
  });
}

/** An expression in x that gives each y: a line, or a rotation. */
function formula(x: Expression, xs: readonly number[], ys: readonly number[]): Expression | undefined {
  const other = xs.findIndex((value) => value !== xs[0]);
  const slope = (ys[other] - ys[0]) / (xs[other] - xs[0]);
  const start = ys[0] - slope * xs[0];
  if (Number.isInteger(slope) && xs.every((value, i) => start + slope * value === ys[i])) {
    return simplify(sum(constant(start + 0), product(constant(slope), x)));
  }
  const [least, period] = [Math.min(...ys), new Set(ys).size];
  const turn = (((ys[0] - xs[0]) % period) + period) % period;
  if (!xs.every((value, i) => ((value - least + turn) % period) + least === ys[i])) return undefined;
  return sum(fold("remainder", "int32", sum(x, constant(turn - least)), constant(period)), constant(least));
}
