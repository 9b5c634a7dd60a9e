import { constant, read, scalarsIn } from "../../ir/expression.ts";
import { addLinear, linearConstant, linearize, scalarsOfLinear, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Expression, Loop, ScalarVariable, Statement, Variable } from "../../ir/program.ts";
import { allStatements, assignedIn, escapes, withBodies } from "../../ir/statement.ts";
import { BYTES, isInteger } from "../../ir/value.ts";
import { asIndex, countOf, difference, expressionOf, fold, isPure, numberOf, product } from "./fold.ts";
import { assignment, subscriptScalars, temporary, type Body } from "./statements.ts";

/** Writes a counter that subscripts use, and that grows by the same amount in each trip, in terms of the loop's index. Returns the very same program if there is none. */
export function solveCounters(program: Body): Body {
  const wanted = subscriptScalars(program);
  const solveAll = (body: Body): Statement[] =>
    body.flatMap((original) => {
      const statement = withBodies(original, solveAll);
      return original.kind === "loop" ? solve(original, statement as Loop, wanted) : [statement];
    });
  const solved = solveAll(program);
  return allStatements(solved).length > allStatements(program).length ? solved : program;
}

function solve(original: Loop, loop: Loop, wanted: ReadonlySet<ScalarVariable>): Body {
  const { index, span } = loop;
  const assigned = assignedIn([original]);
  const isFixed = (expression: Expression): boolean =>
    isPure(expression) && !scalarsIn(expression).some((variable) => assigned.has(variable));
  const stride = numberOf(loop.step);
  if (!stride || !isFixed(loop.first) || !isFixed(loop.last)) return [loop];
  const [first, last, step] = [loop.first, loop.last, loop.step].map(asIndex);
  const tripsSoFar = fold(
    "divide",
    "int32",
    product(constant(Math.sign(stride)), difference(asIndex(read(index)), first)),
    constant(Math.abs(stride)),
  );
  const [before, within, after]: Statement[][] = [[], [], []];
  for (const variable of assigned) {
    if (variable.kind !== "scalar" || variable === index || !wanted.has(variable)) continue;
    const { type } = variable;
    const growth = isInteger(type) && BYTES[type] >= 4 ? growthOf(original.body, variable, assigned) : undefined;
    if (!growth) continue;
    const start = temporary(`${variable.name}0`, type);
    const valueAfter = (trips: Expression): Expression => {
      const [count, each] = [trips, expressionOf(growth)].map((factor) => fold("convert", type, factor));
      return fold("add", type, read(start), fold("multiply", type, each, count));
    };
    before.push(assignment(start, read(variable), span));
    within.push(assignment(variable, valueAfter(tripsSoFar), span));
    after.push(assignment(variable, valueAfter(countOf(first, last, step)), span));
  }
  return [...before, { ...loop, body: [...within, ...loop.body] }, ...after];
}

/** What running the statements to their end adds to a variable, if that is the same every time. */
function growthOf(body: Body, variable: ScalarVariable, changing: ReadonlySet<Variable>): Linear | undefined {
  let total = linearConstant(0);
  for (const statement of body) {
    if (!assignedIn([statement]).has(variable)) continue;
    let growth: Linear | undefined;
    if (statement.kind === "assign") {
      if (variable.type === "int32" || isPlainStep(statement.value))
        growth = addLinear(linearize(statement.value), linearize(read(variable)), -1);
    } else if (statement.kind === "loop" && statement.index !== variable && !escapes(statement)) {
      const [first, last, step] = [statement.first, statement.last, statement.step].map(asIndex);
      const trips = numberOf(countOf(first, last, step));
      const each = growthOf(statement.body, variable, changing);
      growth = each && trips !== undefined ? scaleLinear(each, trips) : undefined;
    }
    if (
      !growth ||
      !growth.terms.every(({ atom }) => isPure(atom)) ||
      scalarsOfLinear(growth).some((used) => changing.has(used))
    )
      return undefined;
    total = addLinear(total, growth);
  }
  return [total.constant, ...total.terms.map((term) => term.coefficient)].every((size) => Math.abs(size) < 2 ** 31)
    ? total
    : undefined;
}

/** Growth is worked out in 32 bits, which is right for a wider counter only if it steps by a constant. */
const isPlainStep = (value: Expression): boolean =>
  value.kind === "operation" &&
  value.operands[0].kind === "scalar" &&
  value.operands[1]?.kind === "constant" &&
  linearize(value).terms.length === 1;
