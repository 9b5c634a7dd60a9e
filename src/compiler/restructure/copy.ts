import type { ArrayVariable, Expression, Statement } from "../../ir/program.ts";
import { withBodies } from "../../ir/statement.ts";

/** A statement made of new objects throughout, with some arrays exchanged for others. `onCopy` sees each pair. */
export function copyOf<S extends Statement>(
  original: S,
  arrays: ReadonlyMap<ArrayVariable, ArrayVariable> = new Map(),
  onCopy?: (original: Statement, copy: Statement) => void,
): S {
  const expression = <E extends Expression>(part: E): E => {
    if (part.kind === "operation") return { ...part, operands: part.operands.map(expression) };
    return part.kind === "element"
      ? { ...part, array: arrays.get(part.array) ?? part.array, subscripts: part.subscripts.map(expression) }
      : part;
  };
  const header = (statement: Statement): Statement => {
    switch (statement.kind) {
      case "assign":
        return { ...statement, target: expression(statement.target), value: expression(statement.value) };
      case "call":
        return { ...statement, operands: statement.operands.map(expression) };
      case "loop":
        return {
          ...statement,
          first: expression(statement.first),
          last: expression(statement.last),
          step: expression(statement.step),
        };
      case "if":
        return { ...statement, condition: expression(statement.condition) };
      default:
        return { ...statement };
    }
  };
  const copy = withBodies(header(original), (body) => body.map((inner) => copyOf(inner, arrays, onCopy)));
  onCopy?.(original, copy);
  return copy as S;
}
