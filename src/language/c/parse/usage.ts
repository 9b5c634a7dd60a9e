import { variableIn, type Expression, type Variable } from "../tree.ts";
import { DOUBLE, INT, isIntegerType, type Type } from "../types.ts";

const ON_INTEGERS = ["%", "<<", ">>", "&", "|", "^"];
const ARITHMETIC = ["+", "-", "*", "/"];
const RELATING = ["<", "<=", ">", ">=", "!=", "=", "+=", "-="];

/** How variables are used, which is all there is to know about those that a fragment doesn't declare. */
export class Usage {
  readonly assigned = new Set<Variable>();
  /** Those whose first mention is not an assignment to them. */
  readonly readFirst = new Set<Variable>();
  private readonly mentioned = new Set<Variable>();
  private readonly integers = new Set<Variable>();
  private readonly ranks = new Map<Variable, number>();

  mention(variable: Variable, assigns: boolean): void {
    if (assigns) this.assigned.add(variable);
    else if (!this.mentioned.has(variable)) this.readFirst.add(variable);
    this.mentioned.add(variable);
  }

  observe(expression: Expression): Expression {
    if (expression.kind === "infix" && expression.operator === "[") {
      this.integer(expression.right);
      const { variable, rank } = subscripted(expression);
      if (variable) this.ranks.set(variable, Math.max(rank, this.ranks.get(variable) ?? 0));
    } else if (expression.kind === "infix" && ON_INTEGERS.includes(expression.operator)) {
      [expression.left, expression.right].forEach((operand) => this.integer(operand));
    } else if ("operand" in expression && "operator" in expression && ["++", "--"].includes(expression.operator)) {
      this.integer(expression.operand);
    }
    return expression;
  }

  /** Whatever an integer index is set to, stepped by or compared with is an integer too. */
  loopHeader(part: Expression | undefined): void {
    if (part?.kind !== "infix") return;
    const sides = [part.left, part.right];
    if (part.operator === "&&" || part.operator === ",") sides.forEach((side) => this.loopHeader(side));
    else if (RELATING.includes(part.operator) && sides.some((side) => this.startsWithInteger(side))) {
      sides.forEach((side) => this.integer(side));
    }
  }

  private startsWithInteger(expression: Expression): boolean {
    if (expression.kind === "infix" && ARITHMETIC.includes(expression.operator))
      return this.startsWithInteger(expression.left);
    const variable = variableIn(expression);
    return !!variable && (this.integers.has(variable) || isIntegerType(variable.type));
  }

  integer(expression: Expression): void {
    const { variable } = subscripted(expression);
    if (variable) this.integers.add(variable);
    else if (expression.kind === "infix" && ARITHMETIC.includes(expression.operator)) {
      [expression.left, expression.right].forEach((operand) => this.integer(operand));
    }
  }

  typeOf(variable: Variable): Type {
    let type: Type = this.integers.has(variable) ? INT : DOUBLE;
    for (let rank = this.ranks.get(variable) ?? 0; rank > 0; rank--) type = { kind: "array", of: type };
    return type;
  }
}

function subscripted(expression: Expression, rank = 0): { variable?: Variable; rank: number } {
  if (expression.kind === "infix" && expression.operator === "[") return subscripted(expression.left, rank + 1);
  return { variable: variableIn(expression), rank };
}
