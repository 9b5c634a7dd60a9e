import type { If, Label, Statement } from "../../ir/program.ts";
import { negation } from "./fold.ts";
import { endsAbruptly, exitsTo, mapStatements, type Body } from "./statements.ts";

/** Beyond this many jumps to one label, nested branches read worse than the jumps do. */
const DEEPEST_NEST = 32;

/** Writes jumps as branches wherever that copies no statement, and drops the blocks that nothing leaves any more. */
export function tidyBlocks(body: Body): Statement[] {
  return mapStatements(body, (statement) => {
    if (statement.kind === "if") return branch(statement);
    if (statement.kind !== "block") return statement;
    const inner = withoutExits(statement.body, statement.label, 0);
    const first = inner.findIndex((part) => exitsTo([part], statement.label));
    return first < 0 ? inner : [...inner.slice(0, first), { ...statement, body: inner.slice(first) }];
  });
}

function branch(statement: If): Body {
  const { condition, body, otherwise } = statement;
  if (body.length === 0 && otherwise.length > 0) {
    return [{ ...statement, condition: negation(condition), body: otherwise, otherwise: [] }];
  }
  return [statement];
}

/** For statements whose end is the end of the block that has the label. */
function withoutExits(body: Body, label: Label, depth: number): Body {
  for (const [at, statement] of body.entries()) {
    const isLast = at === body.length - 1;
    if (statement.kind === "exit") return body.slice(0, statement.label === label ? at : at + 1);
    if (statement.kind === "block" && isLast) {
      const inner = withoutExits(renamed(statement.body, statement.label, label), label, depth);
      return [...body.slice(0, at), ...inner];
    }
    if (statement.kind !== "if" || depth > DEEPEST_NEST || !exitsTo([statement], label)) continue;
    const branches = [statement.body, statement.otherwise];
    const open = branches.filter((part) => !endsAbruptly(part));
    if (!isLast && open.length > 1) continue;
    const [taken, other] = branches.map((part) =>
      withoutExits(open.includes(part) ? [...part, ...body.slice(at + 1)] : part, label, depth + 1),
    );
    return [...body.slice(0, at), ...branch({ ...statement, body: taken, otherwise: other })];
  }
  return body;
}

const renamed = (body: Body, from: Label, to: Label): Body =>
  mapStatements(body, (statement) =>
    statement.kind === "exit" && statement.label === from ? { ...statement, label: to } : statement,
  );
