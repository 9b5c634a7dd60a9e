import { refuse } from "../../../ir/diagnostic.ts";
import type { Value } from "../../../ir/value.ts";
import { fixedDigits, significantDigits, withPoint } from "../decimal.ts";
import type { Memory } from "./memory.ts";
import { characterOf } from "./strings.ts";

const CONVERSION = /%([-+ #0']*)(\*|\d*)(?:\.(\*|\d*))?(hh|h|ll|[lLqjzt]|)([^]?)/g;
const RADIXES: Record<string, number> = { d: 10, i: 10, u: 10, o: 8, x: 16, X: 16 };
const BITS: Record<string, number> = { hh: 8, h: 16, "": 32 };
const WIDTH_LIMIT = 10_000;

/** Zeros that pad a number go between its two parts. */
type Spelling = readonly [prefix: string, digits: string];

/** What glibc's printf writes. */
export function format(memory: Memory, template: Value, values: readonly Value[]): string {
  let taken = 0;
  const take = (): Value => values[taken++] ?? refuse("runtime", "the format has more conversions than arguments");
  const convert = (
    whole: string,
    given: string,
    least: string,
    most: string | undefined,
    size: string,
    letter: string,
  ): string => {
    if (letter === "%") return "%";
    if (!/[diuoxXcsfFeEgG]/.test(letter)) {
      return /[aAnp]/.test(letter) ? refuse("unsupported", `printf's ${whole} is not supported; use %e or %d`) : whole;
    }
    const width = Number(least === "*" ? take() : least);
    const asked = most === undefined ? -1 : Number(most === "*" ? take() : most);
    const [precision, flags, value] = [asked < 0 ? undefined : asked, width < 0 ? `${given}-` : given, take()];
    if (Math.max(Math.abs(width), letter === "s" ? 0 : asked) > WIDTH_LIMIT)
      refuse("limit", `${whole} is wider than ${WIDTH_LIMIT}`);
    const [integer, text] = [letter in RADIXES, letter === "s" || letter === "c"];
    let [prefix, digits]: Spelling = ["", ""];
    if (letter === "c") digits = characterOf(value);
    else if (letter === "s") digits = value === 0 ? "(null)" : memory.read(value, precision);
    else if (integer) [prefix, digits] = spellInteger(value, letter, flags, BITS[size] ?? 64, precision);
    else [prefix, digits] = spellFloat(Number(value), letter.toLowerCase(), flags, precision ?? 6);
    const zeros =
      flags.includes("0") &&
      !flags.includes("-") &&
      !text &&
      (integer ? precision === undefined : Number.isFinite(value));
    const spelled = prefix + (zeros ? digits.padStart(width - prefix.length, "0") : digits);
    const cased = letter < "a" ? spelled.toUpperCase() : spelled;
    return flags.includes("-") ? cased.padEnd(Math.abs(width)) : cased.padStart(width);
  };
  return memory.read(template).replace(CONVERSION, convert);
}

const signOf = (negative: boolean, flags: string): string =>
  negative ? "-" : flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";

function spellInteger(value: Value, letter: string, flags: string, bits: number, precision = 1): Spelling {
  if (typeof value !== "bigint" && !Number.isInteger(value))
    refuse("runtime", `%${letter} is given ${value}, which is no integer`);
  const signed = letter === "d" || letter === "i";
  const whole = BigInt[signed ? "asIntN" : "asUintN"](bits, BigInt(value));
  const digits = (whole === 0n ? "" : (whole < 0n ? -whole : whole).toString(RADIXES[letter])).padStart(precision, "0");
  if (signed) return [signOf(whole < 0n, flags), digits];
  if (!flags.includes("#") || letter === "u") return ["", digits];
  return letter === "o" ? ["", digits.replace(/^(?!0)/, "0")] : [whole === 0n ? "" : "0x", digits];
}

function spellFloat(value: number, letter: string, flags: string, precision: number): Spelling {
  const sign = signOf(value < 0 || Object.is(value, -0), flags);
  if (!Number.isFinite(value)) return [sign, Number.isNaN(value) ? "nan" : "inf"];
  const trim = (digits: string): string =>
    flags.includes("#") ? digits : digits.replace(letter === "g" ? /\.?0*$/ : /\.$/, "");
  const fixed = (decimals: number): Spelling => [sign, trim(withPoint(fixedDigits(value, decimals), decimals))];
  if (letter === "f") return fixed(precision);
  const count = letter === "e" ? precision + 1 : precision || 1;
  const { digits, exponent } = significantDigits(value, count);
  if (letter === "g" && exponent >= -4 && exponent < count) return fixed(count - 1 - exponent);
  return [
    sign,
    `${trim(withPoint(digits, count - 1))}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`,
  ];
}
