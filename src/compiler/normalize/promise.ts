import type { Span } from "../../ir/diagnostic.ts";
import type { ArrayVariable, Element, Expression } from "../../ir/program.ts";

interface Range extends ArrayVariable {
  readonly promise: true;
}

/**
 * Marks an index that the language requires to lie in 0 to `extent` - 1, so that its dimension can be told again once
 * it has been multiplied into an offset. It passes for an element of an array that holds its own subscripts.
 */
export function promised(index: Expression, extent: number, span: Span): Expression {
  if (index.kind === "constant") return index;
  const dimensions = [{ lower: 0, upper: extent - 1 }];
  const array: Range = { kind: "array", name: "index", type: "int32", dimensions, span, promise: true };
  return { kind: "element", type: "int32", array, subscripts: [index], span };
}

export const isPromised = (element: Element): boolean => "promise" in element.array;
