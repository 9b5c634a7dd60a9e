import { read } from "../../../ir/expression.ts";
import type { ScalarVariable } from "../../../ir/program.ts";
import type { Action, Procedure, Slot, Term, View } from "../../../ir/unit.ts";
import { apply } from "../../terms.ts";
import type { ExpressionOf, Function } from "../tree.ts";
import { numberType, pointerTo, promoted, type FunctionType, type Type } from "../types.ts";
import type { Lowering } from "./context.ts";
import { contentsOf, converted, loaded, store, valueOf, withArticle } from "./conversion.ts";
import { cellsOf } from "./layout.ts";
import { callLibrary, requireCount } from "./library.ts";
import { MATHEMATICS } from "./mathematics.ts";
import { createObject } from "./object.ts";
import { NOTHING, type Numeric, type Operand, type Place, type Pointer } from "./operand.ts";

/** Its body is lowered later, so a function that nothing calls is never lowered. */
function procedureOf(cx: Lowering, entity: Function): Procedure {
  const { name, span } = entity;
  if (!cx.procedures.has(entity)) cx.procedures.set(entity, { name, span, parameters: [], locals: [], body: [] });
  return cx.procedures.get(entity)!;
}

/** Lets `sin` and the like be passed by pointer. */
function wrapperOf(cx: Lowering, { name, span }: Function): Procedure {
  const { operator, count, type } = MATHEMATICS.get(name) ?? {};
  if (!operator || !type)
    cx.fail("unsupported", `${name} is not one of the program's functions; call it from one and pass that`);
  const [result, ...given] = [name, "x", "y"]
    .slice(0, count! + 1)
    .map((name): ScalarVariable => ({ kind: "scalar", name, type }));
  const assign: Action = {
    kind: "assign",
    target: read(result),
    value: apply(operator, type, ...given.map(read)),
    span,
  };
  return { name, span, parameters: given.map((variable) => ({ variable })), locals: [], result, body: [assign] };
}

export function functionPlace(cx: Lowering, entity: Function): Place {
  const view: View = { kind: "procedure", procedure: (entity.definition ? procedureOf : wrapperOf)(cx, entity) };
  return { kind: "place", type: entity.type, parts: [{ kind: "view", view }], span: cx.span };
}

/** A procedure has one result at most, so a larger one goes to an object whose address is the first argument. */
export const returnsByAddress = (cx: Lowering, { result }: FunctionType): boolean =>
  result.kind === "struct" || cellsOf(cx, result).length > 1;

/** A struct is passed as the address of a copy, and a character as a number even if its variable is a string. */
export function passedAs(type: Type): Type {
  if (type.kind === "number") return { ...type, origin: undefined };
  return type.kind === "struct" ? pointerTo(type) : type;
}

const addressOf = (cx: Lowering, { type, parts }: Place): (Term | View)[] =>
  contentsOf(cx, { kind: "pointer", type: pointerTo(type), parts });

export function lowerCall(cx: Lowering, call: ExpressionOf<"call">, unused: boolean): Operand {
  const entity = call.callee.kind === "name" && call.callee.entity.kind === "function" ? call.callee.entity : undefined;
  if (entity && !entity.definition) return callLibrary(cx, entity.name, call.arguments, unused);
  const callee = valueOf(cx, call.callee);
  if (callee.kind !== "pointer" || callee.type.to.kind !== "function") {
    cx.fail("type", `${withArticle(callee.type)} cannot be called`, call.callee.span);
  }
  const [type, name] = [callee.type.to, entity?.name ?? "the function"];
  if (type.variadic) {
    cx.fail("unsupported", `${name} takes any number of arguments, which is not supported; use a macro or an array`);
  }
  if (type.parameters) requireCount(cx, name, type.parameters.length, call.arguments);

  // From right to left, as gcc does, which decides the order of side effects such as those of rand().
  const given = call.arguments
    .map((argument, i) => ({ argument, parameter: type.parameters?.[i] }))
    .reverse()
    .map(({ argument, parameter }) => {
      const operand = cx.expression(argument);
      cx.span = argument.span;
      return entity && !parameter ? [] : pass(cx, operand, parameter?.type);
    })
    .reverse()
    .flat();
  cx.span = call.span;
  const [view] = contentsOf(cx, callee) as View[];
  if (type.result.kind === "void") {
    cx.emit({ kind: "invoke", callee: view, arguments: given });
    return NOTHING;
  }
  const byAddress = returnsByAddress(cx, type);
  const result = createObject(cx, entity?.name ?? "result", byAddress ? type.result : passedAs(type.result));
  if (byAddress) cx.emit({ kind: "invoke", callee: view, arguments: [...addressOf(cx, result), ...given] });
  else cx.emit({ kind: "invoke", callee: view, arguments: given, result: slotsOf(result)[0] });
  return loaded(cx, result);
}

/** The variables of a number or a pointer that has just been made. */
export const slotsOf = ({ parts }: Place): Slot[] => parts.flatMap((part) => (part.kind === "slot" ? [part.slot] : []));

function pass(cx: Lowering, operand: Operand, declared: Type | undefined): (Term | View)[] {
  const value = declared ? operand : loaded(cx, operand);
  const type = declared ?? defaultPromotion(value.type);
  if (type.kind !== "struct") return contentsOf(cx, converted(cx, value, type) as Numeric | Pointer);
  const copy = createObject(cx, "argument", type);
  store(cx, copy, value);
  return addressOf(cx, copy);
}

const defaultPromotion = (type: Type): Type =>
  type.kind === "number" ? numberType(type.type === "float32" ? "float64" : promoted(type.type)) : type;
