import { countTrips } from "../../ir/integers.ts";
import { read } from "../../ir/expression.ts";
import { addLinear, linearize, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Expression, Loop, Statement } from "../../ir/program.ts";
import { isInteger } from "../../ir/value.ts";

/** Forms that are at least zero wherever `child`, one of the statements directly inside `parent`, begins to run. */
export function guardsOf(parent: Statement, child: Statement): Linear[] {
  if (parent.kind === "if") return implied(parent.condition, parent.body.includes(child));
  const step = parent.kind === "loop" && constantStep(parent);
  if (!step) return [];
  const [low, high] = step > 0 ? [parent.first, parent.last] : [parent.last, parent.first];
  return [...ordered(low, read(parent.index), 0), ...ordered(read(parent.index), high, 0)];
}

export function constantStep({ step }: Loop): number | undefined {
  return step.kind === "constant" ? Number(step.value) : undefined;
}

/** A guess where the bounds are not constant. */
export function tripsOf(loop: Loop): number {
  const span = addLinear(linearize(loop.last), linearize(loop.first), -1);
  return span.terms.length > 0 ? 256 : countTrips(0, span.constant, constantStep(loop) ?? 1);
}

function implied(condition: Expression, holds: boolean): Linear[] {
  if (condition.kind !== "operation") return [];
  const { operator, operands } = condition;
  const [a, b] = operands;
  if (operator === "not") return implied(a, !holds);
  if (operator === (holds ? "and" : "or")) return [...implied(a, holds), ...implied(b, holds)];
  // Unsigned arithmetic wraps on purpose in tests such as i - 1 < n.
  const exact = ({ type, kind }: Expression): boolean =>
    isInteger(type) && (type.startsWith("int") || kind !== "operation");
  if (!operands.every(exact)) return [];
  switch (operator) {
    case "less":
      return holds ? ordered(a, b, 1) : ordered(b, a, 0);
    case "lessOrEqual":
      return holds ? ordered(a, b, 0) : ordered(b, a, 1);
    case "greater":
      return holds ? ordered(b, a, 1) : ordered(a, b, 0);
    case "greaterOrEqual":
      return holds ? ordered(b, a, 0) : ordered(a, b, 1);
    default:
      return operator === (holds ? "equal" : "notEqual") ? [...ordered(a, b, 0), ...ordered(b, a, 0)] : [];
  }
}

/** low + gap <= high */
function ordered(low: Expression, high: Expression, gap: number): Linear[] {
  if (low.kind === "operation" && low.operator === "max")
    return low.operands.flatMap((part) => ordered(part, high, gap));
  if (high.kind === "operation" && high.operator === "min")
    return high.operands.flatMap((part) => ordered(low, part, gap));
  return [addLinear(scaleLinear(linearize(high), 1, -gap), linearize(low), -1)];
}
