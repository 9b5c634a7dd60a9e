import { refuse } from "../../../ir/diagnostic.ts";
import { not } from "../../../ir/unit-builders.ts";
import type { Handle, Term } from "../../../ir/unit.ts";
import { isInteger } from "../../../ir/value.ts";
import { apply, cast, numberOf, ONE } from "../../terms.ts";
import type { Argument, Branch, Construct, Control, Expression, Statement } from "../syntax/tree.ts";
import { placeOf, variableOf } from "./assignment.ts";
import { Jumps, Landing } from "./jumps.ts";
import { loopOver, lowerForall, lowerWhere } from "./masked.ts";
import { materialize } from "./operand.ts";
import { calculate, compare } from "./operators.ts";
import type { Scope } from "./scope.ts";
import type { Meaning } from "./symbols.ts";
import { isNumeric, nameOfType } from "./types.ts";

type LowerBody = (scope: Scope, body: readonly Statement[], jumps: Jumps) => void;

export function lowerConstruct(scope: Scope, construct: Construct, jumps: Jumps, lowerBody: LowerBody): void {
  const { build } = scope;
  const enclosing = { construct, exit: new Landing(construct.name ?? "exit"), cycle: new Landing("cycle") };
  const inside = ({ body }: Branch, inner = scope): void => {
    lowerBody(inner, body, new Jumps(body, jumps, enclosing));
    enclosing.cycle.place(build);
  };
  const { branches } = construct;
  const [first] = branches;
  switch (construct.kind) {
    case "if":
      chain(scope, branches, (test) => scope.condition(test), inside);
      break;
    case "select": {
      const selector = scope.scalar(construct.selector);
      if (isNumeric(selector.type) && !isInteger(selector.type))
        refuse("type", "SELECT CASE cannot choose by a real", construct.selector.span);
      const ordered = branches.toSorted((a, b) => Math.sign(b.tests.length) - Math.sign(a.tests.length));
      chain(scope, ordered, (test) => matches(scope, selector, test), inside);
      break;
    }
    case "do": {
      const { control, space, condition } = construct;
      if (control) countedLoop(scope, control, () => inside(first));
      else if (space) loopOver(scope, space, (inner) => inside(first, inner));
      else {
        const body = build.capture(() => {
          if (condition) build.when(not(scope.condition(condition)), () => enclosing.exit.jump(build));
          inside(first);
        });
        build.emit({ kind: "repeat", body });
      }
      break;
    }
    case "where":
      return lowerWhere(scope, construct);
    case "forall":
      return lowerForall(scope, construct);
    case "block": {
      const inner = scope.block(construct.declarations);
      inner.prepare();
      build.emitAll(inner.frame.actions);
      inside(first, inner);
      break;
    }
    case "associate":
      inside(
        first,
        construct.associations.reduce((inner, association) => associated(scope, inner, association), scope),
      );
  }
  enclosing.exit.place(build);
}

/** Runs the first branch that one of its tests holds for, or that has none. */
function chain(
  scope: Scope,
  branches: readonly Branch[],
  holds: (test: Expression) => Term,
  inside: (branch: Branch) => void,
): void {
  const { build } = scope;
  const [branch, ...rest] = branches;
  if (!branch) return;
  build.attempt(branch.span, () => {
    if (branch.tests.length === 0) return inside(branch);
    const condition = branch.tests.map(holds).reduce((a, b) => apply("or", "bool", a, b));
    build.emit({
      kind: "if",
      condition,
      body: build.capture(() => inside(branch)),
      otherwise: build.capture(() => chain(scope, rest, holds, inside)),
    });
  });
}

function matches(scope: Scope, selector: Term, test: Expression): Term {
  const against = (operator: "equal" | "lessOrEqual" | "greaterOrEqual", limit: Expression): Term => {
    const value = scope.scalar(limit);
    if (value.type !== selector.type && !(isInteger(value.type) && isInteger(selector.type))) {
      refuse("type", `expected ${nameOfType(selector.type)} but this is ${nameOfType(value.type)}`, limit.span);
    }
    return compare(scope.build, operator, selector, value);
  };
  if (test.kind !== "range") return against("equal", test);
  const limits = [
    test.first && against("greaterOrEqual", test.first),
    test.last && against("lessOrEqual", test.last),
  ].filter((limit) => limit !== undefined);
  return limits.length > 0
    ? limits.reduce((a, b) => apply("and", "bool", a, b))
    : refuse("syntax", "this range has no bounds", test.span);
}

/** A DO loop, or an implied DO in input or output. */
export function countedLoop(scope: Scope, control: Control, body: () => void): void {
  const { build, world } = scope;
  const index = variableOf(scope, control.index);
  if (!isNumeric(index.type) || index.shape.length > 0) {
    refuse("type", `the index of a DO loop must be a number, but ${control.index.text} is not`, control.index.span);
  }
  const limits = [control.first, control.last, control.step].map((limit) => {
    const term = limit ? scope.scalar(limit) : ONE;
    if (!isNumeric(term.type)) refuse("type", `expected an integer but this is ${nameOfType(term.type)}`, limit?.span);
    return cast(term, index.type);
  });
  if (numberOf(limits[2]) === 0) refuse("type", "the step of a loop cannot be zero", control.step?.span);
  const place = placeOf(index);
  if (!isInteger(index.type)) {
    // FORTRAN 77 counts the trips first, and adds the step after each.
    const [first, last, step] = limits.map((limit) => build.hold(limit));
    const trips = calculate("divide", calculate("add", calculate("subtract", last, first), step), step);
    build.assign(place, first);
    return build.loop(build.temporary("int32", "trip").variable, [ONE, trips], () => {
      body();
      build.assign(place, calculate("add", place, step));
    });
  }
  const counter = place.kind === "scalar" ? place : build.temporary(index.type, control.index.text);
  // A loop cannot count in an element, as an index in COMMON or EQUIVALENCE may be.
  const mirror = (): void => {
    if (counter !== place) build.assign(place, counter);
  };
  world.indices.add(counter.variable);
  try {
    build.loop(counter.variable, limits, () => {
      mirror();
      body();
    });
  } finally {
    world.indices.delete(counter.variable);
  }
  mirror();
}

function associated(scope: Scope, inner: Scope, { keyword = "", value }: Argument): Scope {
  const { build } = scope;
  const name = { kind: "name", text: keyword, span: value.span } as const;
  const record = value.kind === "name" ? scope.find(value) : undefined;
  if (record?.kind === "record") return inner.binding(name, record);
  const operand = scope.operand(value);
  const { type, length, shape, variable } = operand;
  if (variable && value.kind === "name") return inner.binding(name, variable);
  const handle = build.local<Handle>({ kind: "handle", name: keyword });
  let meaning: Meaning;
  if (shape.length > 0) {
    const view = operand.view ?? materialize(build, { ...operand, origins: undefined }).view ?? handle;
    build.emit({ kind: "point", target: handle, value: view });
    if (variable?.kind === "array") build.aliased.add(handle).add(variable.handle);
    meaning = { kind: "array", type, length, handle, rank: shape.length, bounds: [] };
  } else {
    const term = operand.at([]);
    const place =
      variable && term.kind === "access"
        ? { ...term, subscripts: term.subscripts.map((subscript) => build.hold(subscript)) }
        : undefined;
    meaning = place ? { kind: "scalar", type, length, place } : { kind: "value", term: build.hold(term) };
  }
  return inner.binding(name, meaning);
}
