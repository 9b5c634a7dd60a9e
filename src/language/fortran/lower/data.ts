import { refuse } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Term } from "../../../ir/unit.ts";
import { numberOf } from "../../terms.ts";
import type { Data, Expression, Name } from "../syntax/tree.ts";
import { assign, sinkOf } from "./assignment.ts";
import { scalarVariable, wholeArray } from "./designator.ts";
import type { Description } from "./entities.ts";
import { forEachPosition, positionsOf, scalar, sizeOf } from "./operand.ts";
import type { Scope } from "./scope.ts";
import type { ArraySymbol, ScalarSymbol } from "./symbols.ts";
import { text } from "./types.ts";

/** The values that one DATA statement may give one at a time. A value repeated over an array counts once. */
const DATA_LIMIT = 100_000;

/** Gives a variable its first value. Strings start blank, so that they have their length. */
export function initialize(
  scope: Scope,
  symbol: ScalarSymbol | ArraySymbol,
  { name, initial }: Pick<Description, "name" | "initial">,
): void {
  const value = initial ? scope.operand(initial) : (symbol.defaultValue?.() ?? (symbol.length && scalar(text(""))));
  const target = symbol.kind === "array" ? wholeArray(symbol, name.span) : scalarVariable(symbol, name.span);
  if (value) assign(scope.build, target, value, initial?.span ?? name.span);
}

/** The variables that the DATA statements of a scope give values to. */
export function dataNames(scope: Scope): Name[] {
  const names = (object: Expression): Name[] => {
    if (object.kind === "impliedDo") return object.items.flatMap(names);
    return object.kind === "applied" ? names(object.base) : object.kind === "name" ? [object] : [];
  };
  return scope.all("data").flatMap(({ objects }) => objects.flatMap(names));
}

export function lowerData(scope: Scope, { objects, values, span }: Data): void {
  const { build } = scope;
  const runs = values
    .map(({ repeat, value }) => ({ count: repeat ? scope.constant(repeat) : 1, term: scope.scalar(value) }))
    .filter(({ count }) => count > 0);
  let [next, steps] = [0, 0];
  const step = (): void => {
    if (++steps > DATA_LIMIT)
      refuse("limit", `this DATA gives more than ${DATA_LIMIT} values one by one; use a loop`, span);
  };
  const take = (count: number): Term => {
    const run = runs[next] ?? refuse("type", "this DATA has more variables than values", span);
    if ((run.count -= count) === 0) next++;
    return run.term;
  };
  const fill = (inner: Scope, object: Expression): void => {
    if (object.kind === "impliedDo") {
      const { index, first, last, step: stride } = object.control;
      const [from, to, by] = [inner.constant(first), inner.constant(last), stride ? inner.constant(stride) : 1];
      for (let i = from; (to - i) * by >= 0; i += by, step()) {
        for (const item of object.items) fill(inner.binding(index, { kind: "value", term: constant(i) }), item);
      }
      return;
    }
    const sink = sinkOf(inner, object);
    const size = numberOf(sizeOf(sink.shape)) ?? refuse("type", "DATA needs an array of constant size", object.span);
    if (size > 0 && runs[next]?.count >= size) {
      const value = take(size);
      return forEachPosition(build, sink, (positions) => sink.put(value, positions));
    }
    for (let i = 0; i < size; i++, step()) sink.put(take(1), positionsOf(constant(i), sink.shape));
  };
  for (const object of objects) fill(scope, object);
  if (next < runs.length) refuse("type", "this DATA has more values than variables", span);
}
