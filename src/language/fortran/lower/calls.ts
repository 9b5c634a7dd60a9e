import { refuse, type Span } from "../../../ir/diagnostic.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Slot, Term, View } from "../../../ir/unit.ts";
import type { Applied, Argument, Name } from "../syntax/tree.ts";
import { actualsFor, pass, type Actual } from "./arguments.ts";
import { arrange } from "./arrange.ts";
import { wholeArray } from "./designator.ts";
import { elementwise, forEachPosition, scalar, type Operand } from "./operand.ts";
import { recordOf } from "./records.ts";
import type { Scope } from "./scope.ts";
import { has, type Meaning } from "./symbols.ts";
import { nameOfType } from "./types.ts";

interface Callee {
  readonly view: View;
  /** For a dummy procedure, its interface if it has one. */
  readonly definition?: Scope;
}

function calleeOf(scope: Scope, name: Name, list: readonly Argument[] = []): Callee | undefined {
  const meaning = scope.find(name);
  if (meaning?.kind === "procedure" && meaning.handle) return { view: meaning.handle, definition: meaning.signature };
  if (meaning?.kind === "generic") {
    const specifics = meaning.specifics.map((specific) => meaning.scope.definitionOf(specific));
    const definition = specifics.find((candidate) => candidate && accepts(scope, candidate, list));
    return reach(
      definition ?? refuse("type", `no procedure of the interface ${name.text} takes these arguments`, name.span),
    );
  }
  const definition = scope.definitionOf(name);
  return definition && reach(definition);
}

function reach(definition: Scope): Callee {
  definition.prepare();
  definition.world.reached.add(definition);
  return { view: { kind: "procedure", procedure: definition.procedure }, definition };
}

export const isDefined = (scope: Scope, name: Name): boolean => {
  const meaning = scope.find(name);
  return (
    meaning?.kind === "generic" || (meaning?.kind === "procedure" && !!meaning.handle) || !!scope.definitionOf(name)
  );
};

const isOptional = (dummy?: Meaning): boolean => !!dummy && "attributes" in dummy && has(dummy, "optional");

function accepts(scope: Scope, definition: Scope, list: readonly Argument[]): boolean {
  const { dummies, prefixes } = definition.unit;
  const given = list.map(({ keyword }, i) => (keyword ? dummies.find(({ text }) => text === keyword) : dummies[i]));

  if (!dummies.every((dummy) => given.includes(dummy) || isOptional(definition.meaning(dummy)))) return false;
  return given.every((dummy, i) => {
    const meaning = dummy && definition.meaning(dummy);
    const record = recordOf(scope, list[i].value)?.record;
    if (record || meaning?.kind === "record") return meaning?.kind === "record" && record?.type === meaning.type;
    if (meaning?.kind !== "scalar" && meaning?.kind !== "array") return meaning?.kind === "procedure";
    const { type, shape } = scope.build.probe(() => scope.operand(list[i].value)).result;
    return (
      type === meaning.type &&
      (prefixes.includes("elemental") || shape.length === (meaning.kind === "array" ? meaning.rank : 0))
    );
  });
}

function actualsOf(scope: Scope, name: Name, { definition }: Callee, list: readonly Argument[]): Actual[] {
  const dummies = definition?.unit.dummies;
  const arranged = dummies
    ? arrange(
        list,
        dummies.map(({ text }) => text),
        name,
      )
    : list.map(({ value }) => value);
  return arranged.flatMap((syntax, i): Actual | Actual[] => {
    const dummy = dummies && definition.meaning(dummies[i]);
    const what = `the argument ${dummies?.[i].text} of ${name.text}`;
    if (!syntax) {
      if (dummy?.kind === "procedure" || isOptional(dummy))
        return dummy?.kind === "record" ? dummy.parts.map(() => NULL) : NULL;
      return refuse("type", `${name.text} needs its argument ${dummies?.[i].text}`, name.span);
    }
    if (syntax.kind === "name" && scope.find(syntax)?.kind === "intrinsic") {
      refuse(
        "unsupported",
        "an intrinsic as an argument is not supported; wrap it in a function of your own",
        syntax.span,
      );
    }
    if (syntax.kind === "name" && (dummy?.kind === "procedure" || scope.find(syntax)?.kind === "procedure")) {
      return (calleeOf(scope, syntax) ?? refuseMissing(syntax)).view;
    }
    return actualsFor(scope, syntax, dummy, what);
  });
}

/** `positions` picks one element of each array, for an elemental procedure. */
function invoke(
  scope: Scope,
  callee: Callee,
  actuals: readonly Actual[],
  result?: Slot,
  positions?: readonly Term[],
): void {
  const { build } = scope;
  const afterwards: (() => void)[] = [];
  const passed = actuals.map((actual) =>
    actual.kind === "data" ? pass(scope, actual, afterwards, positions) : actual,
  );
  build.emit({ kind: "invoke", callee: callee.view, arguments: passed, result });
  for (const copyBack of afterwards) copyBack();
}

/** The arrays over which an elemental procedure is applied. */
function spreadOver({ definition }: Callee, actuals: readonly Actual[]): Operand[] {
  if (!definition?.unit.prefixes.includes("elemental")) return [];
  return actuals.flatMap((actual) =>
    actual.kind === "data" && actual.operand.shape.length > 0 ? [actual.operand] : [],
  );
}

export function callSubroutine(scope: Scope, name: Name, list: readonly Argument[]): void {
  const callee = calleeOf(scope, name, list) ?? refuseMissing(name);
  if (callee.definition?.unit.kind === "function")
    refuse("type", `${name.text} is a function, not a subroutine`, name.span);
  const actuals = actualsOf(scope, name, callee, list);
  const [array] = spreadOver(callee, actuals);
  if (array) forEachPosition(scope.build, array, (positions) => invoke(scope, callee, actuals, undefined, positions));
  else invoke(scope, callee, actuals);
}

export function callFunction(scope: Scope, name: Name, { arguments: list, span }: Applied): Operand {
  const { build } = scope;
  const callee =
    calleeOf(scope, name, list) ??
    refuseMissing(name, scope.find(name)?.kind === "procedure" ? undefined : "is neither an array nor a function");
  const result = resultOf(scope, name, callee, span);
  const actuals = actualsOf(scope, name, callee, list);
  if (result.kind === "array") {
    const handle = build.temporaryHandle(name.text);
    invoke(scope, callee, actuals, handle);
    const bounds = result.bounds.map((known) => (known.lower && known.upper ? known : {}));
    return { ...wholeArray({ ...result, handle, bounds, length: undefined }, span), variable: undefined };
  }
  const at = (positions?: readonly Term[]): Term => {
    const value = build.temporary(result.type, name.text);
    invoke(scope, callee, actuals, value.variable, positions);
    return value;
  };
  const arrays = spreadOver(callee, actuals);
  return arrays.length > 0 ? { ...elementwise(build, arrays, result.type, (first) => first, span), at } : scalar(at());
}

function resultOf(
  scope: Scope,
  name: Name,
  { definition }: Callee,
  span: Span,
): (Meaning & { kind: "array" }) | { kind: "scalar"; type: Operand["type"] } {
  if (!definition) return { kind: "scalar", type: scope.typeOf(name).type };
  const { kind, result = definition.unit.name } = definition.unit;
  const meaning = kind === "function" ? definition.meaning(result) : undefined;
  if (meaning?.kind !== "scalar" && meaning?.kind !== "array")
    refuse("type", `${name.text} is a ${kind}, not a function`, span);
  const here = scope.find(name);
  const seen =
    (here?.kind === "scalar" && !has(here, "result")) ||
    (here?.kind === "procedure" && here.type) ||
    (!here && scope.home.implicitType(name));
  const expected = seen ? scope.typeOf(name).type : meaning.type;
  if (expected !== meaning.type) {
    refuse(
      "type",
      `${name.text} returns ${nameOfType(meaning.type)}, but here it is ${nameOfType(expected)}; declare it so`,
      span,
    );
  }
  return meaning;
}

/** Refused only if it is reached: a library's source often calls more than a program needs of it. */
function refuseMissing({ text, span }: Name, what = "is not defined"): never {
  if (text.startsWith("mpi_"))
    refuse("unsupported", "this program already passes messages; give Haloscope the serial one", span);
  return refuse(
    "unsupported",
    `${text} ${what} in these files; declare it, add the Fortran file that defines it, or take it out`,
    span,
  );
}
