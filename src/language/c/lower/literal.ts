import { constant } from "../../../ir/expression.ts";
import type { Constant } from "../../../ir/program.ts";
import type { Term } from "../../../ir/unit.ts";
import type { Expression, ExpressionOf } from "../tree.ts";
import { STRING } from "../types.ts";
import { routine, STRINGS, type Lowering } from "./context.ts";
import { heldAddress } from "./conversion.ts";
import type { Place } from "./operand.ts";

export const textOf = ({ bytes }: ExpressionOf<"string">): Constant =>
  constant(new TextDecoder().decode(Uint8Array.from(bytes)), "text");

/** A string literal that something points to. */
export function literalPlace(cx: Lowering, literal: ExpressionOf<"string">): Place {
  const { bytes, span } = literal;
  const key = bytes.join();
  const address =
    cx.literals.get(key) ?? cx.inSetup(() => cx.call(routine("literal", STRINGS), "int64", textOf(literal)));
  cx.literals.set(key, address);
  const length: Expression = { kind: "number", value: constant(bytes.length + 1), span };
  return { kind: "place", type: { kind: "array", of: STRING.to, length }, parts: [{ kind: "held", address }], span };
}

/** A string that the library only reads: the text of a literal, or else an address. */
export function stringOperand(cx: Lowering, argument: Expression): Term {
  if (argument.kind === "string") return textOf(argument);
  return heldAddress(cx, cx.expression(argument), STRING);
}

/** The state that a routine reads in reading these strings. */
export const stateOf = (strings: readonly Term[]): readonly string[] =>
  strings.some(({ type }) => type !== "text") ? STRINGS : [];
