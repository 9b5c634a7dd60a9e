import { constant } from "../../../ir/expression.ts";
import type { Term } from "../../../ir/unit.ts";
import { isFloat } from "../../../ir/value.ts";
import { apply, cast } from "../../terms.ts";
import type { Expression } from "../tree.ts";
import { STRING } from "../types.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { heldAddress, store, termOf, valueOf, withArticle } from "./conversion.ts";
import { stateOf, stringOperand, textOf } from "./literal.ts";
import { NOTHING, numeric, target, type Operand, type Pointer } from "./operand.ts";
import { alsoUsing, reading, streamOperand, writing } from "./transfer.ts";

/** The position of each routine's format among its arguments. */
export const PRINTERS: ReadonlyMap<string, number> = new Map(
  Object.entries({ printf: 0, fprintf: 1, sprintf: 1, snprintf: 2 }),
);
export const SCANNERS: ReadonlyMap<string, number> = new Map(Object.entries({ scanf: 0, fscanf: 1, sscanf: 1 }));

const FLOATING = /[aefg]$/i;

/** The conversions of a literal format that take an argument. For printf, so does each `*`. */
function conversionsIn(format: Expression, scanning: boolean): string[] | undefined {
  if (format.kind !== "string") return undefined;
  const found = String(textOf(format).value).match(/%[-+ #'\d.*]*[hlLqjzt]*(?:\[\^?\]?[^\]]*\]|[a-zA-Z%])/g) ?? [];
  const taking = found.filter((conversion) => !conversion.endsWith("%") && !(scanning && conversion.startsWith("%*")));
  return scanning ? taking : taking.flatMap((conversion) => [...(conversion.match(/\*/g) ?? []), conversion]);
}

/** A conversion and an argument that disagree make garbage in C. It may be in a message that is never printed. */
function mismatch(cx: Lowering, conversion: string, argument: Expression, what: string): never {
  return cx.fail(
    "unsupported",
    `${conversion} does not suit ${what}; change the format or the argument`,
    argument.span,
  );
}

const lacking = (cx: Lowering, conversion: string): never =>
  cx.fail("unsupported", `the format has no argument for ${conversion}; add one`);

export function lowerPrint(cx: Lowering, name: string, given: readonly Expression[], unused: boolean): Operand {
  const position = PRINTERS.get(name)!;
  const rest = given.slice(position + 1);
  const conversions = conversionsIn(given[position], false);
  if (conversions && conversions.length > rest.length) lacking(cx, conversions[rest.length]);
  const strings: Term[] = [];
  const values = rest.toReversed().map((argument, fromEnd): Term => {
    const conversion = conversions?.[rest.length - 1 - fromEnd];
    const value = argument.kind === "string" ? undefined : valueOf(cx, argument);
    const kind = value?.kind !== "number" ? "string" : isFloat(value.type.type) ? "float" : "integer";
    if (
      conversion &&
      kind !== (conversion.endsWith("s") ? "string" : FLOATING.test(conversion) ? "float" : "integer")
    ) {
      mismatch(cx, conversion, argument, withArticle(value?.type ?? STRING));
    }
    if (value?.kind === "number") return termOf(cx, value, name);
    strings.push(value ? heldAddress(cx, value, STRING) : stringOperand(cx, argument));
    return strings[strings.length - 1];
  });
  const format = stringOperand(cx, given[position]);
  const leading = given.slice(0, position).map((argument, i) => {
    if (name === "fprintf") return streamOperand(cx, argument);
    return i === 0 ? stringOperand(cx, argument) : termOf(cx, cx.expression(argument), name);
  });
  const base = name.startsWith("s") ? routine(name, STRINGS) : writing(cx, name, unused, leading[0]);
  const [printer, operands] = [
    alsoUsing(base, stateOf([format, ...strings])),
    [...leading, format, ...values.reverse()],
  ];
  if (!unused) return numeric(cx.call(printer, "int32", ...operands));
  cx.emit({ kind: "call", routine: printer, operands });
  return NOTHING;
}

/** The library keeps what it has scanned, and each argument that was reached then takes its value. */
export function lowerScan(cx: Lowering, name: string, given: readonly Expression[], unused: boolean): Operand {
  const position = SCANNERS.get(name)!;
  const conversions = conversionsIn(given[position], true) ?? cx.fail("unsupported", `${name} needs a literal format`);
  const source = given
    .slice(0, position)
    .map((argument) => (name === "sscanf" ? stringOperand : streamOperand)(cx, argument));
  const pointers = conversions.map((conversion, i) => {
    const argument = given[position + 1 + i] ?? lacking(cx, conversion);
    const value = valueOf(cx, argument);
    if (value.kind !== "pointer") cx.fail("type", `${name} needs an address; is an '&' missing?`, argument.span);
    return value;
  });
  const base = name === "sscanf" ? routine(name, stateOf(source), []) : reading(cx, name, source[0]);
  const scanner = alsoUsing(base, [], ["scanned"]);
  const required = constant(+(unused && conversions.some((conversion) => !conversion.endsWith("c"))), "bool");
  const count = cx.call(
    scanner,
    "int32",
    ...source,
    stringOperand(cx, given[position]),
    ...(name === "scanf" ? [required] : []),
  );
  pointers.forEach((pointer, i) => {
    const body = cx.capture(() => takeScanned(cx, conversions[i], pointer, i, given[position + 1 + i]));
    cx.emit({ kind: "if", condition: apply("greater", "bool", count, constant(i)), body, otherwise: [] });
  });
  return numeric(count);
}

function takeScanned(cx: Lowering, conversion: string, pointer: Pointer, index: number, argument: Expression): void {
  const scanned = routine("scanned", ["scanned"], []);
  if (/[s\]]$/.test(conversion)) {
    const address = heldAddress(cx, pointer, STRING);
    cx.emit({
      kind: "call",
      routine: routine("strcpy", STRINGS),
      operands: [address, cx.call(scanned, "text", constant(index))],
    });
    return;
  }
  const place = target(pointer, argument.span);
  const held = place.type.kind === "number" ? place.type.type : undefined;
  const floating = FLOATING.test(conversion);
  const suits = floating ? held === (/l/i.test(conversion) ? "float64" : "float32") : held && !isFloat(held);
  if (/n$|\dc$/.test(conversion)) cx.fail("unsupported", `${conversion} is not supported; use strtol, strtod or %s`);
  if (!suits) mismatch(cx, conversion, argument, withArticle(pointer.type));
  store(cx, place, numeric(cast(cx.call(scanned, floating ? "float64" : "int64", constant(index)), held!)));
}
