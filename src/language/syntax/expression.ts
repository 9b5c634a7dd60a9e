import { refuse } from "../../ir/diagnostic.ts";
import type { Cursor } from "./cursor.ts";
import { spellingOf, type Token } from "./token.ts";

/** A chain such as a + b + c … nests to the left, one level an operator, without any recursion in the parser. */
const CHAIN_LIMIT = 1000;

/** Operators that bind equally tightly. */
export interface Level {
  readonly operators: readonly string[];
  /** `left`, `right` and `none` are the ways in which an infix operator associates. */
  readonly form: "left" | "right" | "none" | "prefix";
}

export interface Grammar<Node> {
  /** From the loosest to the tightest. */
  readonly levels: readonly Level[];
  /** Reads a literal, a name or a bracketed expression, with its subscripts and other suffixes. */
  primary(): Node;
  prefix(operator: Token, operand: Node): Node;
  /** Calls `right` to read the right operand, before which it may read more, such as the middle of C's `? :`. */
  infix(operator: Token, left: Node, right: () => Node): Node;
}

/** Reads an expression whose operators bind at least as tightly as `loosest`, by default any expression. */
export type ExpressionParser<Node> = (loosest?: string) => Node;

/**
 * Precedence climbing. A prefix operator takes in all that binds tighter than itself, so Fortran's `-a*b` is `-(a*b)`.
 * After a tighter operator it takes no more than that operator would: `a**-b*c` is `(a**(-b))*c`, as in gfortran.
 */
export function expressionParser<Node>(cursor: Cursor, grammar: Grammar<Node>): ExpressionParser<Node> {
  const [prefixes, infixes] = [new Map<string, number>(), new Map<string, number>()];
  grammar.levels.forEach(({ operators, form }, level) => {
    for (const operator of operators) (form === "prefix" ? prefixes : infixes).set(operator, level);
  });

  /** Of the tallest tree read so far in the current chain. */
  let height = 0;

  function operand(least: number): Node {
    const level = prefixes.get(spellingOf(cursor.peek()));
    return level === undefined ? grammar.primary() : grammar.prefix(cursor.next(), climb(Math.max(level, least)));
  }

  function chain(least: number): Node {
    const beside = height;
    height = 0;
    let left = operand(least);
    for (let previous = -1; ; height++) {
      const level = infixes.get(spellingOf(cursor.peek())) ?? -1;
      if (level < least) {
        height = Math.max(height, beside);
        return left;
      }
      const [operator, { form }] = [cursor.next(), grammar.levels[level]];
      if (form === "none" && level === previous) {
        refuse("syntax", `'${operator.text}' cannot follow an operator like itself; add parentheses`, operator.span);
      }
      if (height >= CHAIN_LIMIT) {
        refuse("limit", `this expression has more than ${CHAIN_LIMIT} terms; break it into steps`, operator.span);
      }
      left = grammar.infix(operator, left, () => climb(form === "right" ? level : level + 1));
      previous = level;
    }
  }

  const climb = (least: number): Node => cursor.nested(() => chain(least));
  return (loosest = "") => climb(infixes.get(loosest) ?? prefixes.get(loosest) ?? 0);
}
