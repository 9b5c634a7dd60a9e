import { elementsIn, scalarsIn } from "../../ir/expression.ts";
import type { ArrayVariable, Element, Loop, Statement } from "../../ir/program.ts";
import { allStatements, childrenOf, expressionsOf } from "../../ir/statement.ts";
import { valueAt, type Indices } from "./bounds.ts";
import { isWrite } from "./outline.ts";

/** Work arrays are far smaller than the arrays that they serve. Following more accesses than this is not worth it. */
const MOST_ACCESSES = 100_000;

const readsOf = (statement: Statement, array: ArrayVariable): Element[] =>
  expressionsOf(statement)
    .flatMap(elementsIn)
    .filter((element) => element.array === array);

/**
 * Loops that between them hold every read of the array, and whose trips each write an element before they read it.
 * No value then passes from one trip to another. Undefined if there are no such loops among the `eligible`.
 */
export function privatizingLoops(
  body: readonly Statement[],
  array: ArrayVariable,
  eligible: (loop: Loop) => boolean,
): Loop[] | undefined {
  const found: Loop[] = [];
  for (const statement of body) {
    if (readsOf(statement, array).length > 0) return undefined;
    const inner = privatizingLoops(childrenOf(statement), array, eligible);
    if (inner) found.push(...inner);
    else if (statement.kind === "loop" && eligible(statement) && writesBeforeReading(statement, array))
      found.push(statement);
    else return undefined;
  }
  return found;
}

/** Follows one trip of the loop, element by element. */
function writesBeforeReading(loop: Loop, array: ArrayVariable): boolean {
  const accesses = (statement: Statement): Element[] => [
    ...readsOf(statement, array),
    ...(isWrite(statement) && statement.target.array === array ? [statement.target] : []),
  ];
  const concerned = new Set(
    allStatements(loop.body).filter((statement) =>
      allStatements([statement]).some((inner) => accesses(inner).length > 0),
    ),
  );
  const deciding = new Set(
    [...concerned]
      .flatMap((statement) => ("body" in statement ? expressionsOf(statement) : accesses(statement)))
      .flatMap(scalarsIn),
  );
  let budget = MOST_ACCESSES;

  const keyOf = ({ subscripts }: Element, indices: Indices): string | undefined => {
    const values = subscripts.map((subscript) => valueAt(subscript, indices));
    return values.includes(undefined) || budget-- < 0 ? undefined : values.join();
  };

  /** `written` is a stack of sets: a write that may be skipped goes into a set that is dropped afterwards. */
  const follow = (body: readonly Statement[], indices: Indices, written: Set<string | undefined>[]): boolean =>
    body.every((statement) => {
      if (!concerned.has(statement)) return true;
      const keys = readsOf(statement, array).map((element) => keyOf(element, indices));
      if (!keys.every((key) => key !== undefined && written.some((set) => set.has(key)))) return false;
      if (isWrite(statement) && statement.target.array === array) written[0].add(keyOf(statement.target, indices));
      if (statement.kind === "if") {
        const holds = valueAt(statement.condition, indices);
        if (holds !== undefined) return follow(holds ? statement.body : statement.otherwise, indices, written);
        const [yes, no] = [new Set<string | undefined>(), new Set<string | undefined>()];
        const covered =
          follow(statement.body, indices, [yes, ...written]) && follow(statement.otherwise, indices, [no, ...written]);
        for (const key of yes) if (no.has(key)) written[0].add(key);
        return covered;
      }
      const [first, last, step] =
        statement.kind === "loop" ? expressionsOf(statement).map((bound) => valueAt(bound, indices)) : [];
      if (statement.kind !== "loop" || first === undefined || last === undefined || !step) {
        return follow(childrenOf(statement), indices, [new Set(), ...written]);
      }
      for (let index = first; (last - index) * step >= 0; index += step) {
        if (budget-- < 0 || !follow(statement.body, new Map(indices).set(statement.index, index), written))
          return false;
        if (!deciding.has(statement.index)) break;
      }
      return true;
    });
  return follow(loop.body, new Map(), [new Set()]);
}
