import { refuse, type Span } from "../../ir/diagnostic.ts";
import { constant } from "../../ir/expression.ts";
import { linearize } from "../../ir/linear.ts";
import type { ArrayVariable, Expression, Statement } from "../../ir/program.ts";
import { expressionOf, rewrite, withoutPromises } from "./fold.ts";
import { mapStatements, withExpressions, type Body } from "./statements.ts";
import { allocatedBy, bytesOf, type Storage } from "./storage.ts";

interface Conversion extends ArrayVariable {
  readonly into: Storage;
}

/** A number of bytes as a number of the storage's elements. Until those have a type, it passes for an element. */
export function inElements(bytes: Expression, storage: Storage, span: Span): Expression {
  if (storage.type) return divided(bytes, storage, span);
  const array: Conversion = { kind: "array", name: "bytes", type: "int32", dimensions: [], span, into: storage };
  return { kind: "element", type: "int32", array, subscripts: [bytes], span };
}

function divided(bytes: Expression, { name, type }: Storage, span: Span): Expression {
  const size = bytesOf(type ?? "uint8");
  const { constant: offset, terms } = linearize(withoutPromises(bytes));
  if (offset % size !== 0 || terms.some(({ coefficient }) => coefficient % size !== 0)) {
    refuse("unsupported", `this may point between the elements of ${name}; do the arithmetic in their own type`, span);
  }
  return expressionOf({
    constant: offset / size,
    terms: terms.map(({ atom, coefficient }) => ({ atom, coefficient: coefficient / size })),
  });
}

/** Once all storage has its type: converts the counts of bytes, and allocates each tail along with its head. */
export function resolveCasts(body: Body): Statement[] {
  const convert = (part: Expression): Expression =>
    part.kind === "element" && "into" in part.array
      ? divided(part.subscripts[0], (part.array as Conversion).into, part.span)
      : part;
  return mapStatements(body, (statement) => {
    const tails = [...(allocatedBy(statement)?.tails.values() ?? [])].map(({ storage, base }): Statement => {
      const operands = [constant(storage.bytes!, "int64")];
      return { kind: "call", routine: storage.allocation, operands, result: base, span: statement.span };
    });
    return [withExpressions(statement, (expression) => rewrite(expression, convert)), ...tails];
  });
}
