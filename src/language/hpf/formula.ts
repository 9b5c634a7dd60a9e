import { refuse, type Span } from "../../ir/diagnostic.ts";
import { constant } from "../../ir/expression.ts";
import type { Operator } from "../../ir/operators.ts";
import type { Term } from "../../ir/unit.ts";
import type { Cursor } from "../syntax/cursor.ts";
import { expressionParser, type Level } from "../syntax/expression.ts";
import type { Token } from "../syntax/token.ts";
import { apply, minus, plus, times, ZERO } from "../terms.ts";

/** `scale` times the subscript of a dimension, plus `offset`. Without a dimension it is just the offset. */
export interface Affine {
  readonly dimension?: number;
  readonly scale: Term;
  readonly offset: Term;
}

/** An integer expression in a directive, which has a value once its names have. */
export type Formula = (valueOf: (name: Token) => Affine) => Affine;

export const invariant = (offset: Term): Affine => ({ scale: ZERO, offset });

const LEVELS: readonly Level[] = [
  { operators: ["+", "-"], form: "left" },
  { operators: ["+", "-"], form: "prefix" },
  { operators: ["*", "/"], form: "left" },
  { operators: ["**"], form: "right" },
];

const FUNCTIONS = new Map<string, Operator>([
  ["min", "min"],
  ["max", "max"],
  ["mod", "remainder"],
]);

export function parseFormula(cursor: Cursor): Formula {
  const parse = expressionParser<Formula>(cursor, {
    levels: LEVELS,
    primary,
    prefix: (sign, operand) => (valueOf) => combine(sign, invariant(ZERO), operand(valueOf)),
    infix(operator, left, readRight) {
      const right = readRight();
      return (valueOf) => combine(operator, left(valueOf), right(valueOf));
    },
  });

  function primary(): Formula {
    if (cursor.accept("(")) {
      const inner = parse();
      cursor.expect(")");
      return inner;
    }
    if (/^\d+$/.test(cursor.peek().text)) {
      const value = invariant(constant(Number(cursor.next().text)));
      return () => value;
    }
    const name = cursor.expectName("an integer expression");
    if (!cursor.at("(")) return (valueOf) => valueOf(name);
    const operands = cursor.enclosed("(", ")", parse);
    const operator = FUNCTIONS.get(name.text.toLowerCase());
    return (valueOf) => {
      if (!operator || operands.length !== 2) {
        refuse("directive", `a directive cannot call ${name.text} like this; give the value a name first`, name.span);
      }
      return nonlinear(operator, operands[0](valueOf), operands[1](valueOf), name.span);
    };
  }

  return parse();
}

function combine({ text, span }: Token, a: Affine, b: Affine): Affine {
  if (text === "/" || text === "**") return nonlinear(text === "/" ? "divide" : "power", a, b, span);
  const dimension = a.dimension ?? b.dimension;
  if (a.dimension !== undefined && b.dimension !== undefined) refuseNonlinear(span);
  if (text === "*") {
    const scale = plus(times(a.scale, b.offset), times(a.offset, b.scale));
    return { dimension, scale, offset: times(a.offset, b.offset) };
  }
  const join = text === "+" ? plus : minus;
  return { dimension, scale: join(a.scale, b.scale), offset: join(a.offset, b.offset) };
}

function nonlinear(operator: Operator, a: Affine, b: Affine, span: Span): Affine {
  if ((a.dimension ?? b.dimension) !== undefined) refuseNonlinear(span);
  return invariant(apply(operator, "int32", a.offset, b.offset));
}

function refuseNonlinear(span: Span): never {
  refuse("directive", "each subscript after WITH must have the form a*i + b, with one index", span);
}
