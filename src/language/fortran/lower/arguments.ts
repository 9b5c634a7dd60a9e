import { refuse } from "../../../ir/diagnostic.ts";
import { NULL } from "../../../ir/unit-builders.ts";
import type { Term, View } from "../../../ir/unit.ts";
import { apply, numberOf, ONE } from "../../terms.ts";
import type { Expression } from "../syntax/tree.ts";
import { converted, isSubstring, placeOf, sinkOf } from "./assignment.ts";
import { elementwise, fitted, isWhole, lengthOf, materialize, scalar, type Operand } from "./operand.ts";
import { partsOf, recordOf } from "./records.ts";
import { pure } from "./routines.ts";
import type { Scope } from "./scope.ts";
import { has, isDynamic, type ArraySymbol, type Meaning, type ScalarSymbol } from "./symbols.ts";
import { nameOfType } from "./types.ts";

interface Data {
  readonly kind: "data";
  readonly operand: Operand;
  readonly syntax: Expression;
  readonly dummy?: ScalarSymbol | ArraySymbol;
}

/** An argument on its way: a procedure, a pointer, nothing, or a value with the dummy that takes it. */
export type Actual = View | Data;

/** Checks an argument against its dummy, if that is known. One of derived type becomes one for each component. */
export function actualsFor(
  scope: Scope,
  syntax: Expression,
  dummy: Meaning | undefined,
  what: string,
): Actual | Actual[] {
  const parts = partsOf(scope, syntax);
  if (!parts && dummy?.kind !== "record") return actualFor(scope.operand(syntax), syntax, dummy, what);
  const wanted = dummy?.kind === "record" ? dummy.parts : undefined;
  if (!parts || (dummy && parts.length !== wanted?.length)) refuse("type", `${what} is of another type`, syntax.span);
  return parts.map((part, k) => {
    const [operand, meaning] = [scope.operand(part), wanted?.[k].meaning];
    // A constructor converts its values, as an assignment does.
    const type = (meaning?.kind === "scalar" || meaning?.kind === "array") && !recordOf(scope, syntax) && meaning.type;
    const convert = (term: Term): Term => converted(scope.build, term, { type: type || term.type }, part.span);
    return actualFor(
      type ? elementwise(scope.build, [operand], type, convert, part.span) : operand,
      part,
      meaning,
      what,
    );
  });
}

function actualFor(operand: Operand, syntax: Expression, dummy: Meaning | undefined, what: string): Actual {
  const fail = (problem: string): never => refuse("type", `${what} ${problem}`, syntax.span);
  if (dummy?.kind === "procedure") fail("must be a procedure");
  if (dummy?.kind !== "scalar" && dummy?.kind !== "array") return { kind: "data", operand, syntax };
  if (dummy.type !== operand.type) fail(`is ${nameOfType(dummy.type)}, but this is ${nameOfType(operand.type)}`);
  if (
    !operand.variable &&
    operand.shape.length === 0 &&
    operand.type !== "text" &&
    (has(dummy, "intent(out)") || has(dummy, "intent(inout)"))
  ) {
    fail("is given a value, so this must be a variable");
  }
  if (dummy.kind === "array") {
    const rank = operand.shape.length;
    if ((has(dummy, "assumed shape") || isDynamic(dummy)) && rank !== dummy.rank)
      fail(`has rank ${dummy.rank}, but this has rank ${rank}`);
    if (has(dummy, "allocatable") && !isWhole(operand)) fail("must be a whole allocatable array");
    const [wanted, given] = [dummy.length, operand.length].map((length) => length && numberOf(length));
    if (wanted && given && wanted !== given) {
      refuse(
        "unsupported",
        `${what} holds strings of another length, which is not supported; declare it CHARACTER(*)`,
        syntax.span,
      );
    }
  }
  const pointer = dummy.kind === "scalar" && has(dummy, "pointer") && operand.at([]);
  return pointer && pointer.kind === "access" ? pointer.of : { kind: "data", operand, syntax, dummy };
}

/** What the callee gets. Where that is a copy of part of a string, `afterwards` gains the way to copy it back. */
export function pass(
  scope: Scope,
  { operand, syntax, dummy }: Data,
  afterwards: (() => void)[],
  positions?: readonly Term[],
): Term | View {
  const { build } = scope;
  const { variable, shape, length } = operand;
  if (shape.length > 0 && !positions) return operand.view ?? materialize(build, operand).view ?? NULL;
  const term = operand.at(shape.length > 0 && positions ? positions : []);
  const whole = isSubstring(scope, syntax) ? scope.operand(syntax.base).variable : undefined;
  const owner = whole ?? variable;
  const changes =
    owner && ![owner, dummy].some((symbol) => symbol && (has(symbol, "intent(in)") || has(symbol, "parameter")));
  // A dummy of a stated length sees only the start of a longer string.
  const window = dummy?.kind === "scalar" && dummy.length?.kind === "constant" ? dummy.length : undefined;
  const mayBeAbsent = variable && has(variable, "optional");
  if (window && !mayBeAbsent && numberOf(window) !== (length && numberOf(length))) {
    const start = build.copy(fitted(build, term, window));
    const spliced = (): Term => {
      const last = apply("min", "int32", window, lengthOf(build, scalar(term)));
      return build.call(pure("splice"), "text", term, ONE, last, start);
    };
    if (changes)
      afterwards.push(() =>
        whole ? sinkOf(scope, syntax).put(spliced()) : build.assign(placeOf(operand, positions), spliced()),
      );
    return start;
  }
  if (variable || (term.kind !== "scalar" && term.kind !== "access")) return term;
  if (changes) afterwards.push(() => sinkOf(scope, syntax).put(term));
  return term.kind === "scalar" && term.variable.temporary ? term : build.copy(term);
}
