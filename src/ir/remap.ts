import { storageOrder } from "./array.ts";
import type { Span } from "./diagnostic.ts";
import { constant, read } from "./expression.ts";
import type { ArrayVariable, Element, Program, ScalarVariable, Statement } from "./program.ts";

/** A redistribution: the loop nest that moves an array into its twin, which has another layout. */
export function remap(from: ArrayVariable, to: ArrayVariable, language: Program["language"], span: Span): Statement {
  const indices = from.dimensions.map((_, d): ScalarVariable => ({
    kind: "scalar",
    name: `i${d + 1}`,
    type: "int32",
    temporary: true,
  }));
  const element = (array: ArrayVariable): Element => ({
    kind: "element",
    type: array.type,
    array,
    subscripts: indices.map(read),
    span,
  });
  return storageOrder(from, language).reduce<Statement>(
    (inner, d) => {
      const { lower, upper } = from.dimensions[d];
      return {
        kind: "loop",
        index: indices[d],
        first: constant(lower),
        last: constant(upper),
        step: constant(1),
        body: [inner],
        span,
      };
    },
    { kind: "assign", target: element(to), value: element(from), span, moves: true },
  );
}
