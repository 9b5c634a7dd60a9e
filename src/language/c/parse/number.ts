import { refuse } from "../../../ir/diagnostic.ts";
import { constant } from "../../../ir/expression.ts";
import type { Constant } from "../../../ir/program.ts";
import { integerOf } from "../../preprocessor/literal.ts";
import type { Token } from "../../syntax/token.ts";

const DECIMAL = /^((?:\d+\.\d*|\.\d+)(?:e[-+]?\d+)?|\d+e[-+]?\d+)([fl]?)$/i;
const HEXADECIMAL = /^0x([\da-f]*)\.?([\da-f]*)p([-+]?\d+)([fl]?)$/i;

export function numberIn(token: Token): Constant {
  const integer = integerOf(token);
  if (integer) {
    const { value, type } = integer;
    return constant(Number.isSafeInteger(Number(value)) ? Number(value) : value, type);
  }
  const [decimal, hexadecimal] = [DECIMAL.exec(token.text), HEXADECIMAL.exec(token.text)];
  if (decimal) return floating(Number(decimal[1]), decimal[2]);
  if (!hexadecimal) refuse("syntax", `${token.text} is not a number`, token.span);
  const [, whole, fraction, exponent, suffix] = hexadecimal;
  return floating((Number(`0x0${whole}${fraction}`) / 16 ** fraction.length) * 2 ** Number(exponent), suffix);
}

const floating = (value: number, suffix: string): Constant =>
  suffix.toLowerCase() === "f" ? constant(Math.fround(value), "float32") : constant(value, "float64");
