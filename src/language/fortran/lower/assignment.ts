import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { ScalarRead } from "../../../ir/program.ts";
import { isNull } from "../../../ir/unit-builders.ts";
import type { Access, Handle, Term } from "../../../ir/unit.ts";
import { apply, cast, countOf, lastOf, ONE } from "../../terms.ts";
import type { Assignment, Expression } from "../syntax/tree.ts";
import { namesIn, rootName } from "../syntax/walk.ts";
import type { Builder } from "./builder.ts";
import { rangeOf, substringBounds, wholeArray } from "./designator.ts";
import {
  clamped,
  elementOf,
  fitted,
  forEachPosition,
  isWhole,
  lengthOf,
  requireConformance,
  temporaryFor,
  type Operand,
} from "./operand.ts";
import { overlaps } from "./overlap.ts";
import { pure } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { has, type ArraySymbol, type Type } from "./symbols.ts";
import { isNumeric, nameOfType } from "./types.ts";

/** A value as a variable of the type would hold it. */
export function converted(build: Builder, value: Term, { type, length }: Type, span: Span): Term {
  if (value.type !== type && !(isNumeric(value.type) && isNumeric(type))) {
    refuse("type", `expected ${nameOfType(type)} but this is ${nameOfType(value.type)}`, span);
  }
  return length ? fitted(build, value, length) : cast(value, type);
}

/** An expression that is to be assigned. */
export function variableOf(scope: Scope, expression: Expression): Operand {
  const base = expression.kind === "applied" ? expression.base : undefined;
  if (base?.kind === "name" && scope.find(base)?.kind !== "array") {
    refuse("undeclared", `${base.text} is not declared as an array`, base.span);
  }
  const operand = scope.operand(expression);
  const { variable } = operand;
  const name = rootName(expression) ?? "this";
  if (!variable || has(variable, "parameter"))
    refuse("type", `${name} is not a variable, so it cannot be given a value`, expression.span);
  if (has(variable, "intent(in)") && !has(variable, "pointer"))
    refuse("type", `${name} is INTENT(IN), so it cannot be given a value`, expression.span);
  const place = variable.kind === "scalar" ? variable.place : undefined;
  if (place?.kind === "scalar" && scope.world.indices.has(place.variable)) {
    refuse("type", `${name} cannot be changed inside its own DO loop`, expression.span);
  }
  return operand;
}

export function placeOf(variable: Operand, positions: readonly Term[] = []): ScalarRead | Access {
  const place = variable.at(positions);
  if (place.kind !== "scalar" && place.kind !== "access") throw new Error("a variable has a place");
  return place;
}

/** The type that values are converted to. An assumed length is that of the string that the variable holds now. */
function storedType(build: Builder, target: Operand): Type {
  const resizes = target.type !== "text" || (target.variable && has(target.variable, "allocatable") && !target.length);
  return resizes ? target : { type: "text", length: lengthOf(build, target) };
}

/** Something that takes values one element at a time: a variable or a substring. */
export interface Sink extends Type, Pick<Operand, "shape" | "origins"> {
  put(value: Term, positions?: readonly Term[]): void;
}

export function sinkOf(scope: Scope, expression: Expression): Sink {
  const { build } = scope;
  const range = isSubstring(scope, expression) && rangeOf(expression);
  const target = variableOf(scope, range ? expression.base : expression);
  if (!range) {
    const type = storedType(build, target);
    const put: Sink["put"] = (value, positions = []) => {
      if (positions.length < target.shape.length)
        refuse("type", "expected a scalar but this is an array", expression.span);
      build.assign(placeOf(target, positions), converted(build, value, type, expression.span));
    };
    return { ...target, ...type, put };
  }
  const [first, last] = substringBounds(scope, target, range);
  const put = (value: Term): void => {
    const piece = converted(build, value, { type: "text" }, expression.span);
    build.assign(placeOf(target), build.call(pure("splice"), "text", placeOf(target), first, last, piece));
  };
  return { type: "text", length: clamped(countOf(first, last)), shape: [], put };
}

export function isSubstring(scope: Scope, expression: Expression): expression is Expression & { kind: "applied" } {
  if (expression.kind !== "applied" || !rangeOf(expression)) return false;
  return expression.base.kind !== "name" || scope.find(expression.base)?.kind !== "array";
}

/** `lowered` is the value, if that has been worked out already. */
export function lowerAssignment(scope: Scope, { target: left, value: right }: Assignment, lowered?: Operand): void {
  const { build } = scope;
  const target = isSubstring(scope, left) ? undefined : variableOf(scope, left);
  if (!target) return sinkOf(scope, left).put(scope.scalar(right));
  const value = lowered ?? scope.operand(right);
  const { variable } = target;
  if (
    variable?.kind !== "array" ||
    !has(variable, "allocatable") ||
    !isWhole(target) ||
    value.shape.length !== variable.rank
  ) {
    return assign(build, target, value, right.span);
  }
  // An allocatable takes the shape of its value, which may be read from the storage that it has now.
  const differs = target.shape.reduce(
    (so, extent, d) => apply("or", "bool", so, apply("notEqual", "bool", extent, clamped(value.shape[d]))),
    isNull(variable.handle, left.span),
  );
  const readsItself = namesIn(right).includes(rootName(left) ?? "");
  const reallocate = (): void => {
    const handle = readsItself ? build.local<Handle>({ ...variable.handle }) : variable.handle;
    const lowers = value.shape.map((_, d) => (isWhole(value) ? (value.origins?.[d] ?? ONE) : ONE));
    const dimensions = lowers.map((lower, d) => ({ lower, upper: lastOf(lower, value.shape[d]) }));
    build.emit({ kind: "allocate", target: handle, type: variable.type, dimensions });
    if (readsItself) {
      assign(build, wholeArray({ ...variable, handle }, left.span), value, right.span);
      build.emit({ kind: "point", target: variable.handle, value: handle });
    }
    scope.applyDirectives(variable);
  };
  const fill = (): void => assign(build, target, value, right.span);
  build.when(differs, reallocate, readsItself ? fill : undefined);
  if (!readsItself) fill();
}

/** Takes one element of the target, and a way to get its new value. */
export type Store = (place: Access, value: () => Term) => void;

/** Emits the loops over the elements of an assignment, under a mask if there is one. */
export function storeAll(
  build: Builder,
  target: Operand,
  value: () => Operand,
  span: Span,
  store: Store,
  mask?: Operand,
): void {
  const type = storedType(build, target);
  forEachPosition(build, target, (positions) => {
    const place = placeOf(target, positions);
    if (place.kind === "scalar") refuse("type", "this must assign to an array", build.span);
    const put = (): void => store(place, () => converted(build, elementOf(value(), positions), type, span));
    if (mask) build.when(mask.at(positions), put);
    else put();
  });
}

export function requireFit(build: Builder, target: Operand, value: Operand, span: Span): Operand {
  if (target.shape.length === 0 && value.shape.length > 0)
    refuse("type", "an array cannot be assigned to a scalar", span);
  if (value.shape.length > 0) requireConformance(build, target.shape, value.shape, span);
  return value;
}

export function assign(build: Builder, target: Operand, value: Operand, span: Span, mask?: Operand): void {
  requireFit(build, target, value, span);
  if (target.variable?.kind !== "array" || target.shape.length === 0) {
    return build.assign(placeOf(target), converted(build, value.at([]), storedType(build, target), span));
  }
  assignAtOnce(build, target.variable, (store) => storeAll(build, target, () => value, span, store, mask));
}

/** Runs loops that assign elements of an array so that every value is read before any is assigned. */
export function assignAtOnce(build: Builder, array: ArraySymbol, loops: (store: Store) => void): void {
  const direct = build.capture(() => loops((place, value) => build.assign(place, value())));
  if (!overlaps(build, direct, array.handle)) return build.emitAll(direct);
  const whole = wholeArray(array, build.span);
  const twin = temporaryFor(build, whole);
  const inTwin = (place: Access): Access => ({ ...place, of: twin.view ?? place.of });
  const copyBack = build.capture(() => loops((place) => build.assign(place, inTwin(place))));
  // Where the mask or the subscripts read the array too, they cannot be worked out again while it changes.
  const wholesale = overlaps(build, copyBack, array.handle);
  if (wholesale) forEachPosition(build, whole, (at) => build.assign(twin.at(at), whole.at(at)));
  loops((place, value) => build.assign(inTwin(place), value()));
  if (wholesale) forEachPosition(build, whole, (at) => build.assign(placeOf(whole, at), twin.at(at)));
  else build.emitAll(copyBack);
}
