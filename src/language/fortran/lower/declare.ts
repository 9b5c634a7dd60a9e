import { refuse } from "../../../ir/diagnostic.ts";
import { read } from "../../../ir/expression.ts";
import { isNull, not, NULL } from "../../../ir/unit-builders.ts";
import type { Handle, Parameter, Slot, View } from "../../../ir/unit.ts";
import { ONE } from "../../terms.ts";
import { nodesIn, rootName } from "../syntax/walk.ts";
import { initialize, lowerData } from "./data.ts";
import { rangeOf } from "./designator.ts";
import type { Description } from "./entities.ts";
import { checkUse } from "./modules.ts";
import { access } from "./operand.ts";
import { declareParameter } from "./parameters.ts";
import { declareRecord, leavesOfMembers, refuseRecord } from "./records.ts";
import type { Scope } from "./scope.ts";
import { boundsOf, constantsAmong, explicitBounds, requireKnownOnEntry } from "./shapes.ts";
import { associate, isAssociated } from "./storage.ts";
import { has, isDynamic, type ArraySymbol, type Meaning, type ScalarSymbol, type Type } from "./symbols.ts";
import { resolveType } from "./types.ts";

/** Emits what a scope does before its first statement. */
export function enter(scope: Scope): void {
  const { build, descriptions, directives, procedure, unit } = scope;
  for (const use of scope.all("use")) build.attempt(use.span, () => checkUse(scope, use));
  // What DATA or EQUIVALENCE mentions is declared by that.
  const equivalenced = scope.all("equivalence").flatMap(({ objects }) => objects);
  for (const name of [...scope.inData.values(), ...nodesIn(equivalenced).filter((node) => node.kind === "name")]) {
    if (!name.text.includes("%") && !descriptions.has(name.text) && !scope.findHere(name) && !scope.parent?.find(name))
      descriptions.set(name.text, { name, attributes: new Set() });
  }
  for (const { name } of descriptions.values()) {
    const meaning = scope.findHere(name);
    if (meaning?.kind !== "refused") continue;
    build.diagnostics.push(...meaning.refusal.diagnostics.filter(({ code }) => code !== "unsupported"));
  }
  if (scope.home === scope) {
    procedure.parameters = unit.dummies.flatMap((dummy) => {
      const meaning = scope.findHere(dummy);
      return meaning?.kind === "record" ? meaning.parts.map((part) => parameterOf(part.meaning)) : parameterOf(meaning);
    });
    if (unit.kind === "function") procedure.result = parameterOf(scope.findHere(unit.result ?? unit.name)).variable;
  }
  for (const data of scope.all("data")) {
    build.within(build.setup, data.span, () => build.attempt(data.span, () => lowerData(scope, data)));
  }
  for (const { cursor } of scope.all("directive")) {
    build.attempt(cursor.peek().span, () => {
      const note = directives.read(cursor);
      if (note) build.diagnostics.push(note);
    });
  }
  build.attempt(unit.span, () => build.emitAll(directives.processors()));
  for (const { text: name, span } of directives.mapped) {
    build.attempt(span, () => {
      const [actions, meaning] = [directives.map(name), scope.find({ kind: "name", text: name, span })];
      if (meaning?.kind !== "array") return;
      if (actions.length === 0)
        build.note(
          "directive",
          `${name} is aligned with nothing that is distributed, so the compiler chooses its layout`,
        );
      if (!isDynamic(meaning) || has(meaning, "dummy")) build.emitAll(actions);
    });
  }
}

function parameterOf(meaning: Meaning | undefined): Parameter {
  if (meaning?.kind === "array") return { variable: meaning.handle, byReference: isDynamic(meaning) };
  if (meaning?.kind === "procedure" && meaning.handle) return { variable: meaning.handle };
  const place = meaning?.kind === "scalar" ? meaning.place : undefined;
  if (meaning?.kind === "scalar" && place?.kind === "scalar")
    return { variable: place.variable, byReference: !has(meaning, "value") };
  if (place?.kind === "access" && place.of.kind === "handle") return { variable: place.of, byReference: true };
  return { variable: { kind: "handle", name: "refused" } };
}

/** Works out what a declared name is, and emits the actions that make it. */
export function declare(scope: Scope, description: Description): Meaning {
  const { name, attributes, dimensions } = description;
  if (attributes.has("intrinsic")) return { kind: "intrinsic" };
  if (attributes.has("external") || (attributes.has("dummy") && !dimensions && isCalled(scope, name.text))) {
    const handle: Handle | undefined = attributes.has("dummy") ? { kind: "handle", name: name.text } : undefined;
    if (attributes.has("pointer"))
      refuse("unsupported", "procedure pointers are not supported; pass the procedure as an argument", name.span);
    return {
      kind: "procedure",
      handle,
      signature: signatureOf(scope, description),
      type: description.type && scope.typeOf(name).type,
    };
  }
  if (description.members) {
    if (attributes.has("extends") || attributes.has("contains"))
      refuseRecord("a type with EXTENDS or with procedures", name.span);
    return { kind: "type", leaves: leavesOfMembers(scope, description.members) };
  }
  if (description.type?.base === "derived")
    return declareRecord(scope, description, description.type, (part) => declare(scope, part));
  const type = description.type ? resolveType(scope, description.type) : scope.typeOf(name);
  if (attributes.has("parameter")) return declareParameter(scope, description, type);
  if (isAssociated(scope, description)) return associate(scope, description, type);
  const { build } = scope;
  const passed = attributes.has("dummy") || attributes.has("result");
  const initialized = description.initial || scope.inData.has(name.text);
  const automatic = (): boolean =>
    !!dimensions &&
    !isDynamic({ ...type, attributes }) &&
    boundsOf(scope, dimensions).some((bounds) => Object.keys(constantsAmong(bounds)).length < 2);
  const isStatic =
    !passed && (initialized || attributes.has("save") || (scope.savesAll && !build.probe(automatic).result));
  const own = <T extends Slot>(slot: T): T => (passed ? slot : build.local(slot));
  return build.within(isStatic ? build.setup : scope.frame, name.span, () => {
    const made = dimensions
      ? declareArray(scope, description, type, own({ kind: "handle", name: name.text }))
      : declareScalar(scope, description, type, own);
    const symbol = { ...made, defaultValue: description.defaultValue };
    const isNew = !attributes.has("dummy") || (attributes.has("intent(out)") && symbol.defaultValue);
    if (!isDynamic(symbol) && isNew) initialize(scope, symbol, description);
    return symbol;
  });
}

function signatureOf(scope: Scope, { interface: like }: Description): Scope | undefined {
  if (like?.kind !== "name") return like && scope.interfaceBody(like);
  const meaning = scope.find(like);
  return meaning?.kind === "procedure" ? (meaning.signature ?? meaning.definition) : undefined;
}

function isCalled(scope: Scope, name: string): boolean {
  return nodesIn(scope.unit.body).some((node) =>
    node.kind === "call"
      ? node.name.text === name
      : node.kind === "applied" && !rangeOf(node) && rootName(node.base) === name,
  );
}

function declareScalar(
  scope: Scope,
  { name, attributes }: Description,
  type: Type,
  own: <T extends Slot>(slot: T) => T,
): ScalarSymbol {
  if (!attributes.has("pointer")) {
    return {
      kind: "scalar",
      ...type,
      attributes,
      place: read(own({ kind: "scalar", name: name.text, type: type.type })),
    };
  }
  const handle = own<Handle>({ kind: "handle", name: name.text });
  scope.build.aliased.add(handle);
  return { kind: "scalar", ...type, attributes, place: access(handle, type.type, [], name.span) };
}

function declareArray(scope: Scope, description: Description, type: Type, handle: Handle): ArraySymbol {
  const { build } = scope;
  const { name, attributes, dimensions = [] } = description;
  const { span } = name;
  const array: ArraySymbol = { kind: "array", ...type, attributes, handle, rank: dimensions.length, bounds: [], scope };
  if (has(array, "pointer") || has(array, "target")) build.aliased.add(handle);
  const bounds = boundsOf(scope, dimensions);
  const assumedShape = dimensions.every((dimension) => dimension.kind === "range" && !dimension.last);
  if (has(array, "free"))
    return { ...array, bounds: bounds.map((known) => (known.upper ? constantsAmong(known) : {})) };
  if (isDynamic(array)) {
    if (!assumedShape)
      refuse("type", `each dimension of the allocatable or pointer ${name.text} must be a colon`, span);
    const fresh = has(array, "dummy") ? has(array, "allocatable") && has(array, "intent(out)") : scope.home !== scope;
    if (fresh) build.emit({ kind: "point", target: handle, value: NULL });
    return array;
  }
  requireKnownOnEntry(scope, name, bounds);
  if (!has(array, "dummy")) {
    build.emit({ kind: "allocate", target: handle, type: type.type, dimensions: explicitBounds(bounds, name) });
    return { ...array, bounds: bounds.map(constantsAmong) };
  }
  if (!assumedShape) explicitBounds(bounds.slice(0, -1), name);
  // FORTRAN 66 had no star, and wrote a(1) for an array of assumed size.
  const last = dimensions.at(-1);
  const shape = last?.kind === "number" && last.text === "1" ? bounds.with(-1, { lower: ONE }) : bounds;
  const value: View = assumedShape
    ? { kind: "rebase", of: handle, lowers: bounds.map(({ lower }) => lower), span }
    : { kind: "reshape", of: handle, type: type.type, dimensions: shape, span };
  const point = (): void => build.emit({ kind: "point", target: handle, value });
  if (has(array, "optional")) build.when(not(isNull(handle, span)), point);
  else point();
  if (assumedShape) attributes.add("assumed shape");
  return { ...array, bounds: bounds.map(constantsAmong), assumedSize: !assumedShape && !bounds.at(-1)?.upper };
}
