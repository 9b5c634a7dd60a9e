import { refuse } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Term } from "../../../ir/unit.ts";
import { apply, cast, ZERO } from "../../terms.ts";
import { callIntrinsicSubroutine, isIntrinsicSubroutine } from "../intrinsics/intrinsics.ts";
import type { Assignment, Name, Simple, Statement } from "../syntax/tree.ts";
import { namesIn, nodesIn, rootName } from "../syntax/walk.ts";
import { lowerAllocation, lowerPointerAssignment } from "./allocation.ts";
import { lowerAssignment } from "./assignment.ts";
import { callSubroutine, isDefined } from "./calls.ts";
import { lowerConstruct } from "./constructs.ts";
import { lowerInputOutput } from "./io.ts";
import { Jumps } from "./jumps.ts";
import { assignRecord } from "./record-assignment.ts";
import { recordOf } from "./records.ts";
import { printing } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { isNumeric, text } from "./types.ts";

/** Fills in the body of a procedure or of the main program. */
export function lowerProcedure(scope: Scope): void {
  const { build, unit } = scope;
  scope.prepare();
  build.within(scope.frame, unit.span, () => {
    const start = unit.body.findIndex(
      (statement) =>
        statement.kind !== "label" && !(statement.kind === "assign" && defineStatementFunction(scope, statement)),
    );
    const body = unit.body.filter((statement, i) => (start >= 0 && i >= start) || statement.kind === "label");
    lowerBody(scope, body, new Jumps(body));
  });
}

/** `f(x, y) = ...` before the first executable statement, where f is not an array. */
function defineStatementFunction(scope: Scope, { target, value, span }: Assignment): boolean {
  if (target.kind !== "applied" || target.base.kind !== "name" || target.base.text.includes("%")) return false;
  const name = target.base;
  const dummies = target.arguments
    .map((argument) => argument.value)
    .filter((dummy): dummy is Name => dummy.kind === "name");
  const meaning = scope.findHere(name) ?? scope.parent?.findHere(name) ?? scope.parent?.parent?.findHere(name);
  if (dummies.length < target.arguments.length || (meaning && meaning.kind !== "scalar")) return false;
  scope.build.attempt(span, () => {
    // One that an earlier one calls could make a circle.
    const earlier = [...scope.meanings.values()].flatMap((other) =>
      other.kind === "statementFunction" ? [other.value] : [],
    );
    const called = nodesIn([value, earlier]).some((node) => node.kind === "applied" && rootName(node) === name.text);
    if (called) refuse("undeclared", `${name.text} is not declared as an array`, name.span);
    if (namesIn([scope.unit.body, scope.unit.contains]).filter((other) => other === name.text).length === 1) {
      scope.build.note(
        "undeclared",
        `${name.text} is not declared as an array, so this defines a statement function, which nothing calls`,
      );
    }
    scope.meanings.set(name.text, { kind: "statementFunction", ...scope.typeOf(name), dummies, value });
  });
  return true;
}

function lowerBody(scope: Scope, body: readonly Statement[], jumps: Jumps): void {
  body.forEach((statement, i) =>
    scope.build.attempt(statement.span, () => {
      if ("branches" in statement) lowerConstruct(scope, statement, jumps, lowerBody);
      else if (!isMissingStatusCheck(scope, statement, body[i - 1])) lowerSimple(scope, statement, jumps);
    }),
  );
}

/** `allocate(a(n), stat=s); call check(s)` with `check` in another language. Allocation cannot run out here. */
function isMissingStatusCheck(scope: Scope, statement: Simple, previous?: Statement): boolean {
  if (statement.kind !== "call" || previous?.kind !== "allocate" || statement.arguments.length !== 1) return false;
  const [{ value }, status] = [
    statement.arguments[0],
    previous.arguments.find(({ keyword }) => keyword === "stat")?.value,
  ];
  const { name } = statement;
  if (value.kind !== "name" || status?.kind !== "name" || value.text !== status.text) return false;
  if (isDefined(scope, name) || isIntrinsicSubroutine(name.text)) return false;
  scope.build.note(
    "undeclared",
    `${name.text} is in none of these files; it is given only the status of an ALLOCATE, so the call is left out`,
  );
  return true;
}

function lowerSimple(scope: Scope, statement: Simple, jumps: Jumps): void {
  const { build } = scope;
  const { span } = statement;
  const jump = (label: number): void => build.emit({ kind: "goto", label: jumps.label(label, span) });
  switch (statement.kind) {
    case "assign":
      return (recordOf(scope, statement.target) ? assignRecord : lowerAssignment)(scope, statement);
    case "point":
      return lowerPointerAssignment(scope, statement);
    case "call": {
      const { name, arguments: list } = statement;
      const isIntrinsic = isIntrinsicSubroutine(name.text) && !isDefined(scope, name);
      return (isIntrinsic ? callIntrinsicSubroutine : callSubroutine)(scope, name, list);
    }
    case "allocate":
    case "deallocate":
    case "nullify":
      return lowerAllocation(scope, statement.kind, statement.arguments);
    case "io":
      return lowerInputOutput(scope, statement, jump);
    case "label":
      return jumps.place(build, statement.label);
    case "goto":
      return jump(statement.label);
    case "computedGoto": {
      const selector = scope.index(statement.selector);
      return statement.labels.forEach((label, i) =>
        build.when(apply("equal", "bool", selector, constant(i + 1)), () => jump(label)),
      );
    }
    case "arithmeticIf": {
      const [selector, [negative, zero, positive]] = [scope.scalar(statement.selector), statement.labels];
      if (!isNumeric(selector.type)) refuse("type", "an arithmetic IF needs a number", statement.selector.span);
      const is = (operator: "less" | "equal"): Term => apply(operator, "bool", selector, cast(ZERO, selector.type));
      build.when(is("less"), () => jump(negative));
      build.when(is("equal"), () => jump(zero));
      return jump(positive);
    }
    case "exit":
    case "cycle":
      return jumps.landing(statement.kind, statement.construct, span).jump(build);
    case "stop": {
      const code = statement.code ? scope.scalar(statement.code) : undefined;
      if (code || statement.error)
        build.perform(printing("stop", "output"), text(statement.error ? "ERROR STOP" : "STOP"), code ?? text(""));
      return build.emit({ kind: "stop" });
    }
    case "remap":
      return build.emitAll(scope.directives.remap(statement.cursor));
    case "measure":
      return build.emit({ kind: "measure", on: statement.on });
    case "return":
      return build.emit({ kind: "return" });
    case "continue":
      return undefined;
    case "unsupported":
      return refuse("unsupported", statement.message, span);
  }
}
