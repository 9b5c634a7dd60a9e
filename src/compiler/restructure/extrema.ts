import { operation } from "../../ir/expression.ts";
import type { Program, Statement } from "../../ir/program.ts";
import { withBodies } from "../../ir/statement.ts";
import { extremum } from "../analysis/reductions.ts";

/** Writes `if (e > s) s = e` as one assignment, which is a plain reduction and costs the same whatever the data. */
export function withExtremaAsAssignments(program: Program): Program {
  const rewrite = (body: readonly Statement[]): Statement[] =>
    body.map((statement) => {
      const [only, ...more] = statement.kind === "if" ? [...statement.body, ...statement.otherwise] : [];
      if (
        statement.kind !== "if" ||
        statement.otherwise.length > 0 ||
        more.length > 0 ||
        only?.kind !== "assign" ||
        only.target.kind !== "scalar"
      ) {
        return withBodies(statement, rewrite);
      }
      const value = operation("select", only.target.type, statement.condition, only.value, only.target);
      return extremum(value.operands, only.target) ? { ...only, value } : statement;
    });
  return { ...program, body: rewrite(program.body) };
}
