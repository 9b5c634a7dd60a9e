import { constant, scalarsIn } from "../../ir/expression.ts";
import { addLinear, coefficientOf, linearize, scalarsOfLinear, scaleLinear, type Linear } from "../../ir/linear.ts";
import type { Expression, Loop, Repeat, ScalarVariable } from "../../ir/program.ts";
import { assignedIn } from "../../ir/statement.ts";
import { BYTES, isInteger } from "../../ir/value.ts";
import { conjuncts, negation, numberOf, readsMemory, withOperands } from "./fold.ts";
import { isPromised } from "./promise.ts";

export type Interval = readonly [least: number, greatest: number];

export const ANYTHING: Interval = [-Infinity, Infinity];
/** Each bound is tried against every fact, so only the latest are kept. */
const MOST_FACTS = 8;

interface Level {
  readonly loop: Loop | Repeat;
  readonly lower?: Linear;
  readonly upper?: Linear;
}

/** Bounds on integers, from the loops and the conditions around a place. */
export class Ranges {
  constructor(
    /** What a scalar can hold anywhere. */
    private readonly ofScalar: (variable: ScalarVariable) => Interval,
    /** Outermost first. */
    readonly levels: readonly Level[] = [],
    /** Forms in the loops' indices that are not negative here. */
    private readonly facts: readonly Linear[] = [],
  ) {}

  inside(loop: Loop | Repeat): Ranges {
    const step = loop.kind === "loop" && numberOf(loop.step);
    if (!step) return new Ranges(this.ofScalar, [...this.levels, { loop }], this.facts);
    const assigned = assignedIn([loop]);
    const formOf = (bound: Expression): Linear | undefined =>
      scalarsIn(bound).some((variable) => assigned.has(variable)) ? undefined : linearize(bound);
    const [from, to] = [numberOf(loop.first), numberOf(loop.last)];
    const last = from !== undefined && to !== undefined ? constant(to - ((to - from) % step)) : loop.last;
    const [lower, upper] = (step > 0 ? [loop.first, last] : [last, loop.first]).map(formOf);
    return new Ranges(this.ofScalar, [...this.levels, { loop, lower, upper }], this.facts);
  }

  assuming(condition: Expression): Ranges {
    const [first, ...others] = conjuncts(condition);
    const facts = this.factsFrom(first);
    const ranges =
      facts.length === 0 ? this : new Ranges(this.ofScalar, this.levels, [...this.facts, ...facts].slice(-MOST_FACTS));
    return others.reduce((narrower, part) => narrower.assuming(part), ranges);
  }

  of(form: Linear): Interval {
    return [-this.greatest(scaleLinear(form, -1)) + 0, this.greatest(form)];
  }

  ofExpression(expression: Expression): Interval {
    const interval = this.of(linearize(expression));
    const [size, isUnsigned] = [2 ** (8 * BYTES[expression.type]), expression.type.startsWith("uint")];
    const least = isUnsigned ? 0 : -size / 2;
    const wraps = interval.some((end) => Number.isFinite(end) && (end < least || end >= least + size));
    return wraps ? ANYTHING : interval;
  }

  /** Replaces the parts of an expression, innermost first, each with the ranges that hold where it is evaluated. */
  rewrite(expression: Expression, replace: (part: Expression, ranges: Ranges) => Expression): Expression {
    let position = 0;
    return replace(
      withOperands(expression, (operand) => this.forOperand(expression, position++).rewrite(operand, replace)),
      this,
    );
  }

  private forOperand(expression: Expression, position: number): Ranges {
    if (expression.kind !== "operation" || position === 0) return this;
    const { operator, operands } = expression;
    if (operator === "and" || (operator === "select" && position === 1)) return this.assuming(operands[0]);
    return operator === "or" || operator === "select" ? this.assuming(negation(operands[0])) : this;
  }

  private factsFrom(condition: Expression): Linear[] {
    if (condition.kind !== "operation" || condition.operands.length !== 2 || !isInteger(condition.operands[0].type))
      return [];
    const above = addLinear(linearize(condition.operands[0]), linearize(condition.operands[1]), -1);
    const isIndex = scalarsOfLinear(above).every((variable) =>
      this.levels.some(({ loop }) => loop.kind === "loop" && loop.index === variable),
    );
    if (!isIndex || readsMemory(condition)) return [];
    const [below, more, less] = [scaleLinear(above, -1), scaleLinear(above, 1, -1), scaleLinear(above, -1, -1)];
    if (condition.operator === "notEqual") {
      const [least, greatest] = this.of(above);
      return least >= 0 ? [more] : greatest <= 0 ? [less] : [];
    }
    const facts = {
      greater: [more],
      greaterOrEqual: [above],
      less: [less],
      lessOrEqual: [below],
      equal: [above, below],
    };
    return facts[condition.operator as keyof typeof facts] ?? [];
  }

  private greatest(form: Linear): number {
    const related = this.facts.filter(
      (fact) => addLinear(form, fact).terms.length < form.terms.length + fact.terms.length,
    );
    return Math.min(
      this.greatestByLoops(form),
      ...related.map((fact) => this.without(fact).greatestByLoops(addLinear(form, fact))),
    );
  }

  private without(fact: Linear): Ranges {
    return new Ranges(
      this.ofScalar,
      this.levels,
      this.facts.filter((other) => other !== fact),
    );
  }

  /** Puts a bound for each index, innermost first, so that triangular nests come out tight. */
  private greatestByLoops(whole: Linear): number {
    let form = whole;
    for (const { loop, lower, upper } of this.levels.toReversed()) {
      const coefficient = loop.kind === "loop" ? coefficientOf(form, loop.index) : 0;
      if (coefficient === 0) continue;
      const bound = coefficient > 0 ? upper : lower;
      if (!bound) return Infinity;
      const terms = form.terms.filter(({ atom }) => atom.kind !== "scalar" || atom.variable !== (loop as Loop).index);
      form = addLinear({ constant: form.constant, terms }, bound, coefficient);
    }
    return form.terms.reduce(
      (total, { atom, coefficient }) => total + coefficient * this.ofAtom(atom)[coefficient > 0 ? 1 : 0],
      form.constant,
    );
  }

  private ofAtom(atom: Expression): Interval {
    if (atom.kind === "constant") return [Number(atom.value), Number(atom.value)];
    if (atom.kind === "scalar") return this.ofScalar(atom.variable);
    if (atom.kind === "element" && isPromised(atom)) return [0, atom.array.dimensions[0].upper];
    if (atom.kind !== "operation" || !isInteger(atom.type)) return ANYTHING;
    const { operator, operands } = atom;
    if (operator === "convert") return operands[0].type === "bool" ? [0, 1] : ANYTHING;
    const operand = (i: number): Interval => this.forOperand(atom, i).ofExpression(operands[i]);
    if (operator === "select") return hull([...operand(1), ...operand(2)]);
    const [a, b] = [operand(0), operands.length > 1 ? operand(1) : ANYTHING];
    const corners = (combine: (x: number, y: number) => number): Interval =>
      hull(a.flatMap((x) => b.map((y) => combine(x, y))));
    switch (operator) {
      case "min":
      case "max":
        return corners(Math[operator]);
      case "abs":
        return [0, Math.max(-a[0], a[1])];
      case "multiply":
        return corners((x, y) => (x === 0 || y === 0 ? 0 : x * y));
      case "divide":
        return b[0] > 0 ? corners((x, y) => Math.trunc(x / y)) : ANYTHING;
      case "remainder":
        return b[0] > 0 ? [a[0] >= 0 || atom.type.startsWith("uint") ? 0 : 1 - b[1], b[1] - 1] : ANYTHING;
      case "modulo":
        return b[0] > 0 ? [0, b[1] - 1] : ANYTHING;
      case "bitAnd":
        return b[0] >= 0 ? [0, b[1]] : ANYTHING;
      case "power":
        return a[0] > 0 && b[0] >= 0 ? corners((x, y) => x ** y) : ANYTHING;
      case "shiftLeft":
        return b[0] >= 0 ? corners((x, y) => x * 2 ** y) : ANYTHING;
      case "shiftRight":
        return b[0] >= 0 ? corners((x, y) => Math.floor(x / 2 ** y)) : ANYTHING;
      default:
        return ANYTHING;
    }
  }
}

export const hull = (values: number[]): Interval =>
  values.some(Number.isNaN) ? ANYTHING : [Math.min(...values), Math.max(...values)];
