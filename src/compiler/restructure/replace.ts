import { constant, operation } from "../../ir/expression.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { Expression, Loop, Program, Statement } from "../../ir/program.ts";
import type { Point, Spmd } from "../../ir/spmd.ts";
import { childrenOf, withBodies } from "../../ir/statement.ts";
import type { ValueType } from "../../ir/value.ts";

export type Replacements = ReadonlyMap<Statement, readonly Statement[]>;

/** Whatever holds no replaced statement stays the object that it was. `rebuilt` is told of the others. */
export function replaced(
  program: Program,
  replacements: Replacements,
  rebuilt = new Map<Statement, Statement>(),
): Program {
  const rewrite = (body: readonly Statement[]): Statement[] =>
    body.flatMap((statement) => {
      const given = replacements.get(statement);
      if (given) return given;
      const [copy, children] = [withBodies(statement, rewrite), childrenOf(statement)];
      const now = childrenOf(copy);
      if (now.length === children.length && now.every((child, i) => child === children[i])) return statement;
      rebuilt.set(statement, copy);
      return copy;
    });
  return replacements.size > 0 ? { ...program, body: rewrite(program.body) } : program;
}

/** The Spmd with loop nests replaced. What stood before a nest, or ended with it, now goes with its first replacement. */
export function withNests(spmd: Spmd, replacements: Replacements): Spmd {
  const successors = new Map([...replacements].map(([nest, [first]]) => [nest, first]));
  const program = replaced(spmd.program, replacements, successors);
  const now = <S extends Statement>(statement: S): S => (successors.get(statement) ?? statement) as S;
  const moved = (point: Point): Point => ({ ...point, before: now(point.before) });
  return {
    ...spmd,
    program,
    unrestructured: spmd.unrestructured ?? spmd,
    executors: new Map([...spmd.executors].map(([statement, executor]) => [now(statement), executor])),
    fetches: spmd.fetches.map((fetch) =>
      successors.has(fetch.send.before) || successors.has(fetch.receive.before)
        ? { ...fetch, send: moved(fetch.send), receive: moved(fetch.receive) }
        : fetch,
    ),
    combines: spmd.combines.map((combine) => ({ ...combine, loop: now(combine.loop) })),
  };
}

export function expressionOf({ constant: offset, terms }: Linear, type: ValueType): Expression {
  const products = terms.map(({ atom, coefficient }) => {
    const value = atom.type === type ? atom : operation("convert", type, atom);
    const size = Math.abs(coefficient);
    return { coefficient, value: size === 1 ? value : operation("multiply", type, constant(size, type), value) };
  });
  const parts = [
    ...products,
    ...(offset === 0 ? [] : [{ coefficient: offset, value: constant(Math.abs(offset), type) }]),
  ];
  const [first, ...rest] = parts.toSorted((a, b) => Math.sign(b.coefficient) - Math.sign(a.coefficient));
  if (products.length === 0) return constant(offset, type);
  const start = first.coefficient > 0 ? first.value : operation("negate", type, first.value);
  return rest.reduce(
    (sum, { coefficient, value }) => operation(coefficient > 0 ? "add" : "subtract", type, sum, value),
    start,
  );
}

/** The loop's trips whose index lies from `low` to `high`. Its step is 1 or -1, or `low` and `high` are in step with it. */
export function clamped(loop: Loop, low: Linear | undefined, high: Linear | undefined): Loop {
  const { type } = loop.index;
  const ascends = linearize(loop.step).constant > 0;
  const limit = (bound: Expression, pick: "min" | "max"): Expression => {
    const other = pick === "max" ? low : high;
    return other ? operation(pick, type, bound, expressionOf(other, type)) : bound;
  };
  return {
    ...loop,
    first: limit(loop.first, ascends ? "max" : "min"),
    last: limit(loop.last, ascends ? "min" : "max"),
  };
}

/** Loops one inside another, outermost first, around a body. */
export function nested(loops: readonly Loop[], body: readonly Statement[]): Loop[] {
  if (loops.length === 0) return [];
  const inner = nested(loops.slice(1), body);
  return [{ ...loops[0], body: inner.length > 0 ? [inner[0]] : body }, ...inner];
}
