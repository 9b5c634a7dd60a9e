import { refuse } from "../../../ir/diagnostic.ts";
import { isNull, NULL } from "../../../ir/unit-builders.ts";
import type { Assignment } from "../syntax/tree.ts";
import { lowerPointerAssignment } from "./allocation.ts";
import { lowerAssignment, variableOf } from "./assignment.ts";
import type { Builder } from "./builder.ts";
import { isWhole, materialize, scalar, type Operand } from "./operand.ts";
import { partsOf, recordOf } from "./records.ts";
import type { Scope } from "./scope.ts";
import { has } from "./symbols.ts";

/** Assigns component by component. A pointer comes to point where the other does, and an allocatable is copied. */
export function assignRecord(scope: Scope, assignment: Assignment): void {
  const { build } = scope;
  const [targets = [], values] = [assignment.target, assignment.value].map((side) => partsOf(scope, side));
  const { span } = assignment.value;
  if (values?.length !== targets.length) {
    scope.operand(assignment.value);
    refuse("type", "this is not of the variable's derived type", span);
  }
  // A constructor may read components that it also assigns, as in p = point(p%y, p%x).
  const held = recordOf(scope, assignment.value)
    ? undefined
    : values.map((value) => snapshot(build, scope.operand(value)));
  targets.forEach((target, i) => {
    const { variable } = variableOf(scope, target);
    const part = { ...assignment, target, value: values[i] };
    if (variable && has(variable, "pointer")) return lowerPointerAssignment(scope, part);
    const source = held ? undefined : scope.operand(values[i]);
    const copy = (): void => lowerAssignment(scope, part, held?.[i]);
    if (variable?.kind !== "array" || !has(variable, "allocatable") || !source?.view || !isWhole(source)) return copy();
    build.when(
      isNull(source.view, span),
      () => build.emit({ kind: "point", target: variable.handle, value: NULL }),
      copy,
    );
  });
}

function snapshot(build: Builder, operand: Operand): Operand {
  return operand.shape.length > 0 ? materialize(build, operand) : scalar(build.hold(operand.at([])));
}
