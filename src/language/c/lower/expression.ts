import { constant } from "../../../ir/expression.ts";
import { cast, ONE } from "../../terms.ts";
import { variableIn, type Expression, type ExpressionOf } from "../tree.ts";
import { INT, pointerTo } from "../types.ts";
import { conditional, logical } from "./branching.ts";
import { functionPlace, lowerCall } from "./call.ts";
import type { Lowering } from "./context.ts";
import { converted, loaded, pointerOf, store, valueOf, withArticle } from "./conversion.ts";
import { define, placeOf } from "./initializer.ts";
import { bind, sizeOf } from "./layout.ts";
import { literalPlace } from "./literal.ts";
import { advanced, fieldIndex, fieldOf } from "./member.ts";
import { snapshot } from "./object.ts";
import { NOTHING, numeric, target, type Operand, type Place } from "./operand.ts";
import { binary, integerOf, isBinary, loose, unary } from "./operators.ts";

/** Emits the side effects and returns the rest. */
export function lowerExpression(cx: Lowering, expression: Expression, unused: boolean): Operand {
  switch (expression.kind) {
    case "number":
      return numeric(expression.value);
    case "string":
      return literalPlace(cx, expression);
    case "name":
      return named(cx, expression);
    case "prefix":
    case "postfix":
      return withOneOperand(cx, expression, unused);
    case "infix":
      return withTwoOperands(cx, expression, unused);
    case "conditional":
      return conditional(cx, expression, unused);
    case "call":
      return lowerCall(cx, expression, unused);
    case "member":
      return member(cx, expression);
    case "cast":
      bind(cx, expression.type);
      return converted(cx, cx.expression(expression.operand, expression.type.kind === "void"), expression.type);
    case "sizeof":
      bind(cx, expression.type);
      return numeric(cast(sizeOf(cx, expression.type), "uint64"));
    case "object":
      return define(cx, expression.variable);
    case "statements": {
      const last = expression.body.at(-1);
      cx.statements(last?.kind === "expression" ? expression.body.slice(0, -1) : expression.body);
      return last?.kind === "expression" ? cx.expression(last.expression, unused) : NOTHING;
    }
  }
}

function named(cx: Lowering, { entity }: ExpressionOf<"name">): Operand {
  if (entity.kind === "variable") return placeOf(cx, entity);
  if (entity.kind === "function") return functionPlace(cx, entity);
  const places = numeric(constant(entity.places));
  if (!entity.after) return places;
  if (!cx.enumerators.has(entity.after)) cx.enumerators.set(entity.after, cx.expression(entity.after));
  return converted(cx, binary(cx, "+", cx.enumerators.get(entity.after)!, places), INT);
}

function member(cx: Lowering, { of, name }: ExpressionOf<"member">): Operand {
  const struct = valueOf(cx, of);
  if (struct.kind !== "place" || struct.type.kind !== "struct") {
    const advice = struct.kind === "pointer" ? "; write '->' after a pointer" : "";
    cx.fail("type", `${withArticle(struct.type)} has no field ${name.text}${advice}`, name.span);
  }
  return fieldOf(cx, struct, struct.type, fieldIndex(cx, struct.type, name.text));
}

function lvalue(cx: Lowering, expression: Expression, mark: string): Place {
  const operand = cx.expression(expression);
  return operand.kind === "place"
    ? operand
    : cx.fail("type", `'${mark}' needs a variable or an element`, expression.span);
}

function withOneOperand(cx: Lowering, expression: ExpressionOf<"prefix" | "postfix">, unused: boolean): Operand {
  const { kind, operator, operand } = expression;
  if (operator === "*") return target(pointerOf(cx, cx.expression(operand), "'*' or '->'"), cx.span);
  if (!["&", "++", "--"].includes(operator)) return unary(cx, operator, cx.expression(operand));
  const place = lvalue(cx, operand, operator);
  if (operator === "&") return loose(cx, { kind: "pointer", type: pointerTo(place.type), parts: place.parts });
  const old =
    kind === "postfix" && !unused ? snapshot(cx, `old_${variableIn(operand)?.name ?? "value"}`, place) : undefined;
  const updated = assign(cx, place, binary(cx, operator[0], place, numeric(ONE)), unused || !!old);
  return old ?? updated;
}

function withTwoOperands(cx: Lowering, expression: ExpressionOf<"infix">, unused: boolean): Operand {
  const { operator, left, right } = expression;
  if (operator === "&&" || operator === "||") return logical(cx, expression);
  if (isBinary(operator)) return binary(cx, operator, valueOf(cx, left), cx.expression(right));
  if (operator === ",") {
    cx.expression(left, true);
    return cx.expression(right, unused);
  }
  if (operator === "[") {
    const sides = [valueOf(cx, left), valueOf(cx, right)];
    const [array, index] = sides[1].kind === "pointer" ? sides.reverse() : sides;
    return target(advanced(cx, pointerOf(cx, array, "a subscript"), integerOf(cx, index, "a subscript")), cx.span);
  }
  const place = lvalue(cx, left, operator);
  const given = cx.expression(right);
  let value = operator === "=" ? given : binary(cx, operator.slice(0, -1), place, given);
  // The cells are assigned one by one, and a later one's value may depend on an earlier one.
  const tangled = place.parts.length > 1 && !["name", "call", "cast"].includes(right.kind);
  if (tangled) value = snapshot(cx, "value", converted(cx, value, place.type));
  const result = assign(cx, place, value, unused);
  const variable = variableIn(left);
  if (variable && (right.kind === "call" || right.kind === "cast")) cx.frame.mapper?.stored(variable);
  return result;
}

/** The result is kept in a scalar, so that `a[i] = b[i] = x` does not read `b`. */
function assign(cx: Lowering, place: Place, value: Operand, unused: boolean): Operand {
  const kept = !unused && place.parts[0].kind !== "slot" && place.type.kind === "number";
  const stored = kept ? snapshot(cx, "value", converted(cx, value, place.type)) : value;
  store(cx, place, stored);
  if (unused) return NOTHING;
  return kept ? stored : loaded(cx, place);
}
