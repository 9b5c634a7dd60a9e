import { read } from "../../../ir/expression.ts";
import { not } from "../../../ir/unit-builders.ts";
import type { Action } from "../../../ir/unit.ts";
import { apply, cast, numberOf } from "../../terms.ts";
import type { ExpressionOf } from "../tree.ts";
import { common, numberType, type Type } from "../types.ts";
import type { Lowering } from "./context.ts";
import { loaded, store, truthOf } from "./conversion.ts";
import { createObject } from "./object.ts";
import { NOTHING, numeric, type Operand } from "./operand.ts";

/** `&&` and `||`. The right side stays in the expression unless it has side effects. */
export function logical(cx: Lowering, { operator, left, right }: ExpressionOf<"infix">): Operand {
  const first = truthOf(cx, cx.expression(left));
  const body: Action[] = [];
  const second = cx.into(body, () => truthOf(cx, cx.expression(right)));
  if (body.length === 0) return numeric(apply(operator === "&&" ? "and" : "or", "bool", first, second));
  const holds = read(cx.scalar("holds", "bool"));
  cx.emit({ kind: "assign", target: holds, value: first });
  cx.into(body, () => cx.emit({ kind: "assign", target: holds, value: second }));
  cx.emit({ kind: "if", condition: operator === "&&" ? holds : not(holds), body, otherwise: [] });
  return numeric(holds);
}

export function conditional(cx: Lowering, expression: ExpressionOf<"conditional">, unused: boolean): Operand {
  const condition = truthOf(cx, cx.expression(expression.condition));
  const [yes, no] = [expression.yes, expression.no].map((arm) => {
    const actions: Action[] = [];
    const operand = cx.into(actions, () => cx.expression(arm, unused));
    return {
      actions,
      value: unused || operand.kind === "fresh" ? operand : cx.into(actions, () => loaded(cx, operand)),
    };
  });
  const type = unused ? NOTHING.type : sharedType(yes.value, no.value);
  if (type.kind === "number" && yes.value.kind === "number" && no.value.kind === "number") {
    const arms = [cast(yes.value.term, type.type), cast(no.value.term, type.type)];
    const known = numberOf(condition);
    if (yes.actions.length + no.actions.length === 0) {
      return numeric(known === undefined ? apply("select", type.type, condition, ...arms) : arms[1 - known]);
    }
  }
  const result = type.kind === "void" ? undefined : createObject(cx, "choice", type);
  if (result) for (const { actions, value } of [yes, no]) cx.into(actions, () => store(cx, result, value));
  cx.emit({ kind: "if", condition, body: yes.actions, otherwise: no.actions });
  return result ? loaded(cx, result) : NOTHING;
}

function sharedType({ type: a }: Operand, { type: b }: Operand): Type {
  if (a.kind === "number" && b.kind === "number") return numberType(common(a.type, b.type));
  if (a.kind === "void" || b.kind === "void") return NOTHING.type;
  return a.kind === "number" || (a.kind === "pointer" && a.to.kind === "void" && b.kind === "pointer") ? b : a;
}
