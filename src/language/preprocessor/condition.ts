import { refuse, type Span } from "../../ir/diagnostic.ts";
import { Cursor } from "../syntax/cursor.ts";
import { expressionParser } from "../syntax/expression.ts";
import type { Token } from "../syntax/token.ts";
import { characterOf, integerOf } from "./literal.ts";
import { C_LEVELS } from "./precedence.ts";

/** A 64-bit integer, computed only when asked for, so that `N && 8 / N` never divides by zero. */
interface Lazy {
  readonly unsigned: boolean;
  value(): bigint;
}

const ARITHMETIC: Record<string, (a: bigint, b: bigint) => bigint> = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "%": (a, b) => a % b,
  "&": (a, b) => a & b,
  "|": (a, b) => a | b,
  "^": (a, b) => a ^ b,
};

const COMPARISONS: Record<string, (a: bigint, b: bigint) => boolean> = {
  "==": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  "<": (a, b) => a < b,
  ">": (a, b) => a > b,
  "<=": (a, b) => a <= b,
  ">=": (a, b) => a >= b,
};

const wrap = (unsigned: boolean, value: bigint): bigint => BigInt[unsigned ? "asUintN" : "asIntN"](64, value);
const lazy = (unsigned: boolean, compute: () => bigint | boolean): Lazy => ({
  unsigned,
  value: () => wrap(unsigned, BigInt(compute())),
});
const misplaced = ({ text, span }: Token): never => refuse("syntax", `'${text}' cannot be used in #if`, span);

/** The value of the expression of an #if whose macros have been expanded. A name that is left counts as 0. */
export function conditionValue(tokens: readonly Token[], directive: Span): bigint {
  const cursor = new Cursor(tokens, "the end of the line", directive);
  const parse = expressionParser<Lazy>(cursor, {
    levels: C_LEVELS,
    primary() {
      if (cursor.accept("(")) return closedBy(")");
      if (["symbol", "end"].includes(cursor.peek().kind)) cursor.fail("an integer");
      const token = cursor.next();
      if (token.kind === "name") return lazy(false, () => 0n);
      if (token.kind === "character") return lazy(false, () => BigInt(characterOf(token)));
      const { value } = integerOf(token) ?? misplaced(token);
      return lazy(/u/i.test(token.text) || value >= 2n ** 63n, () => value);
    },
    prefix(operator, operand) {
      if (operator.text === "!") return lazy(false, () => !operand.value());
      if (operator.text === "~") return lazy(operand.unsigned, () => ~operand.value());
      if (operator.text === "-") return lazy(operand.unsigned, () => -operand.value());
      return operator.text === "+" ? operand : misplaced(operator);
    },
    infix(operator, left, right) {
      if (operator.text !== "?") return binary(operator, left, right());
      const [yes, no] = [closedBy(":"), right()];
      return lazy(yes.unsigned || no.unsigned, () => (left.value() ? yes : no).value());
    },
  });

  function closedBy(mark: string): Lazy {
    const inner = parse();
    cursor.expect(mark);
    return inner;
  }

  const whole = parse();
  cursor.expectEnd();
  return whole.value();
}

function binary(operator: Token, left: Lazy, right: Lazy): Lazy {
  const { text, span } = operator;
  if (text === "&&") return lazy(false, () => !!left.value() && !!right.value());
  if (text === "||") return lazy(false, () => !!left.value() || !!right.value());
  if (text === "<<") return lazy(left.unsigned, () => left.value() << (right.value() & 63n));
  if (text === ">>") return lazy(left.unsigned, () => left.value() >> (right.value() & 63n));
  const unsigned = left.unsigned || right.unsigned;
  const compute = ARITHMETIC[text] ?? COMPARISONS[text] ?? misplaced(operator);
  return lazy(unsigned && text in ARITHMETIC, () => {
    const [a, b] = [wrap(unsigned, left.value()), wrap(unsigned, right.value())];
    if (b === 0n && "/%".includes(text)) refuse("syntax", "division by zero in #if", span);
    return compute(a, b);
  });
}
