import type { Span } from "./diagnostic.ts";
import { operation } from "./expression.ts";
import type { Label } from "./program.ts";
import type { Action, Null, Term, View } from "./unit.ts";

export const NULL: Null = { kind: "null" };

export const isNull = (view: View, span: Span): Term => ({ kind: "same", type: "bool", left: view, right: NULL, span });

export const isTerm = (argument: Term | View): argument is Term => "type" in argument && argument.kind !== "reshape";

export const not = (condition: Term): Term => operation<Term>("not", "bool", condition);

export const jumpIf = (condition: Term, label: Label, span: Span): Action => ({
  kind: "if",
  condition,
  body: [{ kind: "goto", label, span }],
  otherwise: [],
  span,
});
