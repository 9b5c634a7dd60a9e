import { refuse } from "../../../ir/diagnostic.ts";
import { constant, read } from "../../../ir/expression.ts";
import type { Handle, Term } from "../../../ir/unit.ts";
import { isFloat, isInteger } from "../../../ir/value.ts";
import { cast, lastOf, numberOf } from "../../terms.ts";
import { namesIn } from "../syntax/walk.ts";
import { assign, converted } from "./assignment.ts";
import { wholeArray } from "./designator.ts";
import type { Description } from "./entities.ts";
import { elementsOf, lengthOf } from "./operand.ts";
import type { Scope } from "./scope.ts";
import { boundsOf } from "./shapes.ts";
import type { ArraySymbol, Meaning, Type } from "./symbols.ts";
import { isNumeric, nameOfType, text, truth } from "./types.ts";

export function declareParameter(scope: Scope, description: Description, type: Type): Meaning {
  const { build, world } = scope;
  const { name, initial, dimensions, attributes } = description;
  if (!initial) refuse("syntax", `the PARAMETER ${name.text} needs a value`, name.span);
  return build.within(build.setup, name.span, (): Meaning => {
    if (!dimensions) {
      if (namesIn(initial).some((used) => /^(selected_\w+_)?kind$|^(real|int)\d+$/.test(used)))
        world.kinds.add(name.text);
      const override = world.override(name.text);
      const term = converted(
        build,
        override === undefined ? scope.scalar(initial) : overriding(name.text, override, type),
        type,
        initial.span,
      );
      if (term.kind === "constant" && isNumeric(term.type))
        world.sizes.push({ name: name.text, value: Number(term.value), span: name.span });
      if (term.kind === "constant") return { kind: "value", term };
      if (term.type !== "text" && term.type !== "bool")
        refuse("type", `the value of the PARAMETER ${name.text} is not a constant`, initial.span);
      // The run-time library works on strings, so such a value is computed when the run starts.
      const place = read({ kind: "scalar", name: name.text, type: term.type });
      build.assign(place, term);
      return { kind: "value", term: place };
    }
    const value = scope.operand(initial);
    const bounds = boundsOf(scope, dimensions).map(({ lower, upper }, d) => ({
      lower,
      upper: upper ?? lastOf(lower, value.shape[d] ?? lower),
    }));
    const handle: Handle = { kind: "handle", name: name.text };
    const length = type.type === "text" ? (type.length ?? lengthOf(build, value)) : undefined;
    const array: ArraySymbol = { kind: "array", ...type, length, attributes, handle, rank: bounds.length, bounds };
    const whole = wholeArray(array, name.span);
    build.emit({ kind: "allocate", target: handle, type: type.type, dimensions: bounds });
    assign(build, whole, value, initial.span);
    const spread = value.shape.length > 0 ? value : { ...value, shape: whole.shape };
    const values = build.probe(() =>
      elementsOf(spread)?.map((term) => converted(build, term, array, initial.span)),
    ).result;
    return values?.every(({ kind }) => kind === "constant") ? { ...array, values } : array;
  });
}

/** The value of `--set name=spelling`. A real has all the precision of its type, with or without a D exponent. */
function overriding(name: string, spelling: string, { type }: Type): Term {
  const value = Number(spelling.trim().replace(/d/i, "e") || NaN);
  const logical = /^\.?(true|false)\.?$/i.exec(spelling.trim())?.[1].toLowerCase();
  if (type === "text") return text(spelling);
  if (type === "bool" && logical) return truth(logical === "true");
  const term = Number.isFinite(value) && isNumeric(type) ? cast(constant(value, "float64"), type) : undefined;
  if (term && (isFloat(type) || (isInteger(type) && numberOf(term) === value))) return term;
  return refuse("option", `${name} is ${nameOfType(type)}, so it cannot be set to '${spelling}'`);
}
