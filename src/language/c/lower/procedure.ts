import { constant } from "../../../ir/expression.ts";
import type { Procedure } from "../../../ir/unit.ts";
import type { Definition, Variable } from "../tree.ts";
import { pointerTo, type FunctionType, type Type } from "../types.ts";
import { passedAs, returnsByAddress, slotsOf } from "./call.ts";
import { ARGV } from "./characters.ts";
import { newFrame, routine, type Lowering } from "./context.ts";
import { pointerOf, store } from "./conversion.ts";
import { readDirectives, type Mapper } from "./hpf.ts";
import { define } from "./initializer.ts";
import { bind, cellsOf } from "./layout.ts";
import { createObject } from "./object.ts";
import { numeric, target, type Operand, type Place } from "./operand.ts";

/** Lowers a body, after `enter` has set up its parameters. */
export function lowerProcedure(
  cx: Lowering,
  procedure: Procedure,
  definition: Definition,
  outer: Mapper,
  enter: () => void,
): void {
  const frame = newFrame();
  const body: Procedure["body"] = [];
  cx.into(
    body,
    () =>
      cx.attempt(procedure.span, () => {
        enter();
        frame.mapper = readDirectives(cx, definition.directives, outer);
        cx.statements(definition.body);
        for (const { label, span, placed } of frame.labels.values()) {
          if (!placed) cx.fail("undeclared", `there is no label ${label.name} in ${procedure.name}`, span);
        }
      }),
    frame,
  );
  const own = new Set([procedure.result, ...procedure.parameters.map(({ variable }) => variable)]);
  procedure.locals = frame.locals.filter((slot) => !own.has(slot));
  procedure.body = frame.prologue.concat(body);
}

export function enterFunction(
  cx: Lowering,
  procedure: Procedure,
  type: FunctionType,
  parameters: readonly Variable[],
): void {
  const receive = (name: string, received: Type, temporary: boolean): Place => {
    const place = createObject(cx, name, received, temporary);
    procedure.parameters.push(...slotsOf(place).map((variable) => ({ variable })));
    return place;
  };
  const pointedTo = (place: Place): Place => target(pointerOf(cx, place, procedure.name), cx.span);
  if (returnsByAddress(cx, type)) cx.frame.result = pointedTo(receive("result", pointerTo(type.result), true));
  else if (type.result.kind !== "void") {
    cx.frame.result = createObject(cx, procedure.name, passedAs(type.result));
    [procedure.result] = slotsOf(cx.frame.result);
  }
  for (const parameter of parameters) {
    bind(cx, parameter.type);
    const place = receive(parameter.name, passedAs(parameter.type), false);
    if (parameter.type.kind === "struct") cx.places.set(parameter, pointedTo(place));
    else if (cellsOf(cx, parameter.type)[0].element === "character") store(cx, define(cx, parameter), place);
    else cx.places.set(parameter, { ...place, type: parameter.type });
  }
}

export function enterMain(cx: Lowering, [argc, argv]: readonly Variable[]): void {
  const first: Operand = { kind: "pointer", type: ARGV, parts: [{ kind: "held", address: constant(1, "int64") }] };
  if (argc) store(cx, define(cx, argc), numeric(cx.call(routine("argc"), "int32")));
  if (argv?.type.kind === "pointer" && argv.type.to.kind === "pointer") store(cx, define(cx, argv), first);
}
