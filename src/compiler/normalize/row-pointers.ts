import { constant, sameExpression, subexpressions } from "../../ir/expression.ts";
import { addLinear, linearize, type Linear } from "../../ir/linear.ts";
import type { Assign, Element, Expression, Statement } from "../../ir/program.ts";
import type { Remark } from "../../ir/remark.ts";
import { allStatements, expressionsOf, withBodies } from "../../ir/statement.ts";
import { difference, numberOf, product, rewrite, sum, withOperands, withoutPromises } from "./fold.ts";
import { addressOf, type Placements } from "./placement.ts";
import { mapStatements, withExpressions, type Body } from "./statements.ts";
import { NULL_ADDRESS, storageOf, type Storage } from "./storage.ts";

/** A table whose entry at x is `start` + `slope` × x. */
interface Line {
  readonly start: number;
  readonly slope: number;
}

const isNull = (value: Expression | undefined): boolean => !!value && numberOf(value) === NULL_ADDRESS.value;
const groupOf = (expression: Expression): Storage | undefined => storageOf(expression)?.group;
const testedTable = (part: Expression): Storage | undefined =>
  part.kind === "operation" && part.operands.length === 2 && isNull(part.operands[1])
    ? groupOf(part.operands[0])
    : undefined;
const readsIn = (body: Body): Expression[] =>
  allStatements(body)
    .flatMap(expressionsOf)
    .flatMap((expression) => subexpressions(expression));

/** Drops the stores to tables of pointers, and to single values on the heap, that nothing reads. */
export function dropUnreadTables(body: Body): Statement[] {
  const reads = readsIn(body);
  const [read, tested] = [new Set(reads.map(groupOf)), new Set(reads.map(testedTable))];
  return mapStatements(body, (statement) => {
    const storage = statement.kind === "assign" && storageOf(statement.target);
    if (!storage) return statement;
    const isTable = storage.type === "pointer";
    if (isTable && isNull(statement.value) && !tested.has(storage.group)) return [];
    const isRecord =
      !storage.rank && storage.length === 1 && numberOf((statement.target as Element).subscripts[1]) === 0;
    return (isTable || isRecord) && !read.has(storage.group) ? [] : statement;
  });
}

/**
 * Replaces the pointers that come out of a table by a formula, where its entries lie on a line. An entry that is null or
 * was never stored may not be followed, so it is enough that every other store agrees with the line, given that the
 * entries which it reads do. Only tests for null still read such a table.
 */
export function resolveTables(
  program: Body,
  placements: Placements,
  clean: (body: Body) => Body,
): { body: Body; remarks: Remark[] } {
  const resolved = new Set<Storage>();
  for (let body: Body = mergeStores(program); ;) {
    const stores = new Map<Storage, Assign[]>();
    for (const statement of allStatements(body)) {
      const group = statement.kind === "assign" && groupOf(statement.target);
      if (!group || group.type !== "pointer" || resolved.has(group) || isNull(statement.value)) continue;
      if (!stores.has(group)) stores.set(group, []);
      stores.get(group)!.push(statement);
    }
    const lines = new Map<Storage | undefined, Line>();
    for (const [group, assignments] of stores) {
      const line = lineThrough(group, assignments, placements);
      if (!line) continue;
      lines.set(group, line);
      resolved.add(group);
    }
    if (lines.size === 0)
      return { body, remarks: [...stores].map(([group, assignments]) => lookedUp(group, assignments)) };
    const resolve = (expression: Expression): Expression => onLines(expression, lines, placements);
    const direct = mapStatements(body, (statement) =>
      withExpressions(statement, (expression) =>
        statement.kind === "assign" && expression === statement.target
          ? withOperands(expression, resolve)
          : resolve(expression),
      ),
    );
    body = clean(dropUnreadTables(direct));
  }
}

/** Makes one store of `m[i] = malloc(n); m[i] -= 1`. */
function mergeStores(body: Body): Statement[] {
  const merged: Statement[] = [];
  for (const statement of body) {
    const last = merged.at(-1);
    const table = statement.kind === "assign" && groupOf(statement.target);
    if (table && table.type === "pointer" && last?.kind === "assign" && sameExpression(last.target, statement.target)) {
      const isEntry = (part: Expression): boolean => sameExpression(part, last.target);
      if (subexpressions(statement.value).every((part) => groupOf(part) !== table || isEntry(part))) {
        merged[merged.length - 1] = {
          ...statement,
          value: rewrite(statement.value, (part) => (isEntry(part) ? last.value : part)),
        };
        continue;
      }
    }
    merged.push(withBodies(statement, mergeStores));
  }
  return merged;
}

function lookedUp({ name }: Storage, stores: readonly Assign[]): Remark {
  const message = `The pointers in ${name} follow no fixed rule, so each use has to look its pointer up.`;
  return { pass: "normalize", applied: false, span: stores.at(-1)!.span, message };
}

function onLines(
  expression: Expression,
  lines: ReadonlyMap<Storage | undefined, Line>,
  placements: Placements,
): Expression {
  const resolve = (operand: Expression): Expression => onLines(operand, lines, placements);
  if (testedTable(expression)) return withOperands(expression, (entry) => withOperands(entry, resolve));
  const part = withOperands(expression, resolve);
  const line = lines.get(groupOf(part));
  return line ? sum(constant(line.start), product(constant(line.slope), addressOf(part as Element, placements))) : part;
}

/** What is stored unless it is null. */
const whenSet = (value: Expression): Expression =>
  value.kind === "operation" && value.operator === "select" && isNull(value.operands[2]) ? value.operands[1] : value;

function lineThrough(group: Storage, stores: readonly Assign[], placements: Placements): Line | undefined {
  const errors = (start: number, slope: number): Linear[] =>
    stores.map(({ target, value }) => {
      const error = onLines(difference(whenSet(value), target), new Map([[group, { start, slope }]]), placements);
      return linearize(withoutPromises(error));
    });
  // The errors are linear in the two unknowns, so three trials give the equations a × start + b × slope + c = 0.
  const [base, byStart, bySlope] = [errors(0, 0), errors(1, 0), errors(0, 1)];
  const equations = base.flatMap((c, i) => {
    const forms = [addLinear(byStart[i], c, -1), addLinear(bySlope[i], c, -1), c];
    const ofAtoms = forms[1].terms.map(({ atom }) =>
      forms.map((form) => form.terms.find((term) => sameExpression(term.atom, atom))?.coefficient ?? 0),
    );
    return [...ofAtoms, forms.map((form) => form.constant)];
  });
  const [a, b, c] = equations.find(([x, y]) => x !== 0 || y !== 0) ?? [1, 0, 0];
  const [d, e, f] = equations.find(([x, y]) => a * y !== b * x) ?? (a === 0 ? [1, 0, 0] : [0, 1, 0]);
  const [start, slope] = [(b * f - c * e) / (a * e - b * d) + 0, (c * d - a * f) / (a * e - b * d) + 0];
  if (![start, slope].every((number) => Number.isInteger(number) && Math.abs(number) < 2 ** 31)) return undefined;
  return errors(start, slope).every((error) => error.constant === 0 && error.terms.length === 0)
    ? { start, slope }
    : undefined;
}
