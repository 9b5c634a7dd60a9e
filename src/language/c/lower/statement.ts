import type { Label } from "../../../ir/program.ts";
import { jumpIf, not } from "../../../ir/unit-builders.ts";
import type { Action, Term } from "../../../ir/unit.ts";
import { apply, cast, numberOf } from "../../terms.ts";
import type { Expression, Statement, StatementOf } from "../tree.ts";
import type { Frame, Lowering, Targets } from "./context.ts";
import { store, truthOf } from "./conversion.ts";
import { define } from "./initializer.ts";
import { bind } from "./layout.ts";
import { integerOf } from "./operators.ts";

export function lowerStatements(cx: Lowering, statements: readonly Statement[]): void {
  for (const statement of statements) cx.attempt(statement.span, () => lowerStatement(cx, statement));
}

function nested(cx: Lowering, statements: readonly Statement[], targets?: Targets): Action[] {
  const outer = cx.frame.targets;
  cx.frame.targets = { ...outer, ...targets };
  const actions = cx.capture(() => lowerStatements(cx, statements));
  cx.frame.targets = outer;
  return actions;
}

function lowerStatement(cx: Lowering, statement: Statement): unknown {
  const { frame } = cx;
  switch (statement.kind) {
    case "expression":
      return cx.expression(statement.expression, true);
    case "variable":
      define(cx, statement.variable);
      return frame.mapper?.stored(statement.variable);
    case "typedef":
      return bind(cx, statement.type);
    case "if": {
      const condition = truthOf(cx, cx.expression(statement.condition));
      return cx.emit({
        kind: "if",
        condition,
        body: nested(cx, statement.body),
        otherwise: nested(cx, statement.otherwise),
      });
    }
    case "loop":
      return lowerLoop(cx, statement);
    case "switch":
      return lowerSwitch(cx, statement);
    case "case": {
      const label = { name: "branch" };
      (frame.targets.cases ?? cx.fail("syntax", "this case is in no switch")).push({ label, statement });
      return cx.emit({ kind: "label", label });
    }
    case "label":
    case "goto":
      return cx.emit({ kind: statement.kind, label: labelOf(cx, frame, statement) });
    case "break":
    case "continue":
      return cx.emit({
        kind: "goto",
        label: frame.targets[statement.kind] ?? cx.fail("syntax", `this ${statement.kind} is in no loop`),
      });
    case "return": {
      const value = statement.value && cx.expression(statement.value, !frame.result);
      if (value && frame.result) store(cx, { ...frame.result, span: cx.span }, value);
      return cx.emit({ kind: "return" });
    }
    case "hpf":
      return frame.mapper?.reach(statement.directive);
    default:
      return cx.emit(statement);
  }
}

function labelOf(cx: Lowering, { labels }: Frame, { kind, name, span }: StatementOf<"label" | "goto">): Label {
  const known = labels.get(name) ?? { label: { name }, span, placed: false };
  labels.set(name, known);
  if (kind === "label" && known.placed) cx.fail("syntax", `the label ${name} is used twice`);
  known.placed ||= kind === "label";
  return known.label;
}

function lowerLoop(cx: Lowering, { before, body, step, after, span }: StatementOf<"loop">): void {
  const [done, next] = [{ name: "done" }, { name: "next" }];
  const leaveUnless = (condition?: Expression): void => {
    const holds = condition && truthOf(cx, cx.expression(condition));
    if (holds && numberOf(holds) !== 1) cx.emit(jumpIf(not(holds), done, span));
  };
  const trip = cx.capture(() => {
    leaveUnless(before);
    for (const action of nested(cx, body, { break: done, continue: next })) cx.emit(action);
    cx.emit({ kind: "label", label: next });
    if (step) cx.expression(step, true);
    leaveUnless(after);
  });
  // Macros wrap their statements in `do { … } while (0)`.
  if (after?.kind === "number" && after.value.value === 0) for (const action of trip.slice(0, -1)) cx.emit(action);
  else cx.emit({ kind: "repeat", body: trip });
  cx.emit({ kind: "label", label: done });
}

function lowerSwitch(cx: Lowering, { subject, body }: StatementOf<"switch">): void {
  const chosen = integerOf(cx, cx.expression(subject), "a switch");
  const targets: Required<Omit<Targets, "continue">> = { break: { name: "end_switch" }, cases: [] };
  const actions = nested(cx, body, targets);
  let otherwise = targets.break;
  for (const { label, statement } of targets.cases) {
    if (!statement.value) otherwise = label;
    else {
      const value: Term = cast(integerOf(cx, cx.expression(statement.value), "a case"), chosen.type);
      cx.emit(jumpIf(apply("equal", "bool", chosen, value), label, statement.span));
    }
  }
  cx.emit({ kind: "goto", label: otherwise });
  for (const action of actions) cx.emit(action);
  cx.emit({ kind: "label", label: targets.break });
}
