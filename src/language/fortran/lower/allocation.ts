import { refuse } from "../../../ir/diagnostic.ts";
import { isNull, not, NULL } from "../../../ir/unit-builders.ts";
import type { Handle, View } from "../../../ir/unit.ts";
import { lastOf, ONE, ZERO } from "../../terms.ts";
import type { Argument, Assignment, Expression } from "../syntax/tree.ts";
import { rootName } from "../syntax/walk.ts";
import { assign, placeOf, sinkOf } from "./assignment.ts";
import { initialize } from "./data.ts";
import { scalarVariable, wholeArray } from "./designator.ts";
import { isWhole, type Operand } from "./operand.ts";
import { recordOf } from "./records.ts";
import type { Scope } from "./scope.ts";
import { boundsOf, explicitBounds } from "./shapes.ts";
import { has, isDynamic, type ArraySymbol, type ScalarSymbol } from "./symbols.ts";
import { nameOfType } from "./types.ts";

/** The allocatable or pointer that an expression starts with. */
export function dynamicOf(scope: Scope, object: Expression): ScalarSymbol | ArraySymbol {
  const base = object.kind === "applied" ? object.base : object;
  const { variable } = scope.operand(base);
  if (variable && base.kind === "name" && isDynamic(variable)) return variable;
  return refuse("type", `${rootName(base) ?? "this"} is neither ALLOCATABLE nor a POINTER`, base.span);
}

/** An allocatable scalar has none, and counts as always allocated. */
export function handleOf(symbol: ScalarSymbol | ArraySymbol): Handle | undefined {
  if (symbol.kind === "array") return symbol.handle;
  return symbol.place.kind === "access" && symbol.place.of.kind === "handle" ? symbol.place.of : undefined;
}

export function lowerAllocation(
  scope: Scope,
  kind: "allocate" | "deallocate" | "nullify",
  list: readonly Argument[],
): void {
  const { build } = scope;
  const option = (name: string): Expression | undefined => list.find(({ keyword }) => keyword === name)?.value;
  const odd = list.find(({ keyword }) => keyword && !["stat", "errmsg", "source", "mold"].includes(keyword));
  if (odd) refuse("syntax", `${kind.toUpperCase()} has no option ${odd.keyword}`, odd.value.span);
  const [status, source, mold = source] = [option("stat"), option("source"), option("mold")];
  const model = mold && scope.operand(mold);
  const objects = list
    .filter(({ keyword }) => !keyword)
    .flatMap(({ value }) => componentsOf(scope, value))
    .map((object) => ({ object, symbol: dynamicOf(scope, object) }));
  if (status) sinkOf(scope, status).put(ZERO);
  for (const { object, symbol } of objects) {
    const handle = handleOf(symbol);
    const act = (): void => {
      if (kind === "allocate") allocate(scope, object, symbol, model);
      else if (handle) build.emit({ kind: "point", target: handle, value: NULL });
    };
    if (!status || !handle || has(symbol, "pointer")) act();
    else {
      // gfortran's codes for allocating twice and for freeing what is not allocated.
      const [missing, code] = [isNull(handle, object.span), { ...ONE, value: kind === "allocate" ? 5014 : 1 }];
      build.when(kind === "allocate" ? missing : not(missing), act, () => sinkOf(scope, status).put(code));
    }
  }
  for (const { object, symbol } of kind === "allocate" ? objects : []) {
    if (symbol.kind === "array") scope.applyDirectives(symbol);
    const target = symbol.kind === "array" ? wholeArray(symbol, object.span) : scalarVariable(symbol, object.span);
    if (source && model) assign(build, target, model, source.span);
  }
}

/** An array of derived type is allocated as an array for each component, whose own bounds come first. */
function componentsOf(scope: Scope, object: Expression): Expression[] {
  const reference = recordOf(scope, object);
  if (!reference) return [object];
  return reference.record.parts.map(({ leaf }): Expression => {
    const base = { ...reference.base, text: `${reference.base.text}%${leaf.path}` };
    const bounds = [...leaf.dimensions.map((value) => ({ value })), ...reference.subscripts];
    return object.kind === "applied" ? { ...object, base, arguments: bounds } : base;
  });
}

function allocate(scope: Scope, object: Expression, symbol: ScalarSymbol | ArraySymbol, model?: Operand): void {
  const { build } = scope;
  const name = { kind: "name", text: rootName(object) ?? "", span: object.span } as const;
  const handle = handleOf(symbol);
  if (symbol.kind === "scalar") {
    if (handle)
      build.emit({ kind: "allocate", target: handle, type: symbol.type, dimensions: [{ lower: ONE, upper: ONE }] });
  } else {
    const modelled = model?.shape.map((extent, d) => {
      const lower = isWhole(model) ? (model.origins?.[d] ?? ONE) : ONE;
      return { lower, upper: lastOf(lower, extent) };
    });
    const given =
      object.kind === "applied"
        ? boundsOf(
            scope,
            object.arguments.map(({ value }) => value),
          )
        : modelled;
    if (given?.length !== symbol.rank)
      refuse(
        "type",
        `${name.text} needs bounds for ${symbol.rank} dimension${symbol.rank === 1 ? "" : "s"}`,
        object.span,
      );
    build.emit({ kind: "allocate", target: symbol.handle, type: symbol.type, dimensions: explicitBounds(given, name) });
  }
  initialize(scope, symbol, { name });
}

/** Where a variable lies, for a pointer to point at. */
export function targetOf(scope: Scope, expression: Expression): { view: View; operand?: Operand } {
  if (expression.kind === "applied" && rootName(expression) === "null") return { view: NULL };
  const operand = scope.operand(expression);
  if (!operand.variable || (operand.shape.length > 0 && !operand.view))
    refuse("type", "a pointer can only point at a variable or a section", expression.span);
  const pointer =
    operand.variable.kind === "scalar" && has(operand.variable, "pointer") ? handleOf(operand.variable) : undefined;
  return { view: operand.view ?? pointer ?? { kind: "address", of: placeOf(operand) }, operand };
}

export function lowerPointerAssignment(scope: Scope, { target, value, span }: Assignment): void {
  const symbol = dynamicOf(scope, target);
  const handle = handleOf(symbol);
  if (!handle || !has(symbol, "pointer")) refuse("type", `${rootName(target)} is not a POINTER`, target.span);
  const { view, operand } = targetOf(scope, value);
  const bounds =
    target.kind === "applied"
      ? boundsOf(
          scope,
          target.arguments.map((bound) => bound.value),
        )
      : undefined;
  const reshapes = bounds?.every(({ upper }) => upper);
  if (
    operand &&
    (operand.type !== symbol.type ||
      (!reshapes && operand.shape.length !== (symbol.kind === "array" ? symbol.rank : 0)))
  ) {
    refuse(
      "type",
      `${handle.name} cannot point at ${nameOfType(operand.type)} of rank ${operand.shape.length}`,
      value.span,
    );
  }
  let shaped = view;
  if (bounds && reshapes) shaped = { kind: "reshape", of: view, type: symbol.type, dimensions: bounds, span };
  else if (bounds) shaped = { kind: "rebase", of: view, lowers: bounds.map(({ lower }) => lower), span };
  scope.build.emit({ kind: "point", target: handle, value: shaped });
}
