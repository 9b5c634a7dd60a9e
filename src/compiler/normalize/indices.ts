import { constant, evaluate, operation, read } from "../../ir/expression.ts";
import { isComparison } from "../../ir/operators.ts";
import type { Expression, Loop, Operation, Statement } from "../../ir/program.ts";
import { isInteger } from "../../ir/value.ts";
import { asIndex, difference, fold, isPure, numberOf, product, simplify, sum, withOperands } from "./fold.ts";
import { mapWithRanges } from "./map-with-ranges.ts";
import type { Ranges } from "./ranges.ts";
import { assignment, withExpressions, type Body } from "./statements.ts";

/** Well inside 32 bits, so that a step past the end is too. */
const SMALL = 2 ** 30;

/** Writes subscripts and loops in the plain 32-bit arithmetic that analysis understands, where ranges allow. */
export function straightenIndices(body: Body): Statement[] {
  return mapWithRanges(body, (original, outer) => {
    const statement = withExpressions(original, (expression) =>
      outer.rewrite(expression, (part, ranges) =>
        part.kind === "element" ? withOperands(part, (subscript) => ranges.rewrite(subscript, straightened)) : part,
      ),
    );
    return statement.kind === "loop" ? narrowed(statement, outer) : statement;
  });
}

function narrowed(loop: Loop, ranges: Ranges): Body {
  const { index, span } = loop;
  const bounds = [loop.first, loop.last, loop.step];
  if (index.type === "int32" || !bounds.every((bound) => isSmall(bound, ranges))) return [loop];
  const narrow = { ...index, type: "int32" as const };
  const [first, last, step] = bounds.map((bound) => simplify(asIndex(bound)));
  const copy = (): Statement => assignment(index, fold("convert", index.type, read(narrow)), span);
  return [{ ...loop, index: narrow, first, last, step, body: [copy(), ...loop.body] }, copy()];
}

function isSmall(value: Expression, ranges: Ranges): boolean {
  const [least, greatest] = ranges.ofExpression(value);
  return least > (value.type.startsWith("uint") ? -1 : -SMALL) && greatest < SMALL;
}

function straightened(part: Expression, ranges: Ranges): Expression {
  if (part.kind !== "operation" || !isInteger(part.type)) return part;
  const [left, right] = part.operands;
  if (part.operator === "select") return choiceAsLine(part, ranges) ?? part;
  const count = right && numberOf(right);
  if (count === undefined || count < 0 || count > 30 || !["int32", "int64"].includes(part.type)) return part;
  if (part.operator === "shiftLeft") return fold("multiply", part.type, left, constant(2 ** count, part.type));
  const halves = part.operator === "shiftRight" && ranges.ofExpression(left)[0] >= 0;
  return halves ? fold("divide", part.type, left, constant(2 ** count, part.type)) : part;
}

/** `t % 2 != 0 ? 1 : 0` is `t % 2`: a choice between constants, by something that has two values, is a line in that. */
function choiceAsLine({ type, operands: [condition, ...choices] }: Operation, ranges: Ranges): Expression | undefined {
  if (type !== "int32" || condition.kind !== "operation" || !isComparison(condition.operator)) return undefined;
  const [tested, against] = condition.operands;
  const [yes, no] = choices.map(numberOf);
  if (tested.type !== "int32" || against.kind !== "constant" || yes === undefined || no === undefined) return undefined;
  const [least, greatest] = ranges.ofExpression(tested);
  if (greatest - least !== 1 || !isPure(tested)) return undefined;
  const [low, high] = [least, greatest].map((value) =>
    evaluate(operation(condition.operator, "bool", constant(value), against), () => 0) ? yes : no,
  );
  return sum(constant(low), product(constant(high - low), difference(tested, constant(least))));
}
