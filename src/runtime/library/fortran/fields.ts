import { refuse } from "../../../ir/diagnostic.ts";
import { BYTES, isFloat, isInteger, type Value, type ValueType } from "../../../ir/value.ts";
import { fixedDigits, significantDigits, withPoint } from "../decimal.ts";
import type { Edit } from "./format.ts";

/** What P and SP have set. */
export interface Modes {
  scale: number;
  plus: boolean;
}

export const RADIX: Readonly<Record<string, number>> = { i: 10, b: 2, o: 8, z: 16 };

/** The descriptor that G stands for with an item that is not a real. */
const codeFor = (type: ValueType): string =>
  isInteger(type) ? "i" : type === "bool" ? "l" : type === "text" ? "a" : "g";

/** The code with which a descriptor treats an item of the type. */
export function codeOf({ code }: Edit, type: ValueType): string {
  if (code === "g") return codeFor(type);
  if (isInteger(type) ? code in RADIX : isFloat(type) ? /^[fed]/.test(code) : code === codeFor(type)) return code;
  const what = isInteger(type) ? "an INTEGER" : isFloat(type) ? "a REAL" : type === "bool" ? "a LOGICAL" : "a string";
  return refuse("runtime", `the format has ${code.toUpperCase()} where the item is ${what}`);
}

/** An item as a descriptor writes it. */
export function fieldOf(edit: Edit, value: Value, type: ValueType, modes: Modes): string {
  const code = codeOf(edit, type);
  const { width = 0, digits } = edit;
  if (code === "a") return width ? String(value).slice(0, width).padStart(width) : String(value);
  if (code === "l") return (value ? "T" : "F").padStart(edit.width ?? 2);
  if (isInteger(type)) {
    const whole = code === "i" ? BigInt(value) : BigInt.asUintN(8 * BYTES[type], BigInt(value));
    const least = edit.code === "g" ? 1 : (digits ?? 1);
    if (whole === 0n && least === 0) return " ".repeat(width || 1);
    const figures = (whole < 0n ? -whole : whole).toString(RADIX[code]).toUpperCase().padStart(least, "0");
    return justified((whole < 0n ? "-" : modes.plus && code === "i" ? "+" : "") + figures, width);
  }
  const real = value as number;
  if (!Number.isFinite(real)) return notFinite(real, width, modes);
  if (code === "f") return fixed(real, width, digits ?? 0, modes);
  return code === "g"
    ? general(real, { digits: type === "float32" ? 9 : 17, ...withoutGaps(edit) }, modes)
    : scientific(real, edit, modes);
}

const withoutGaps = ({ digits, ...rest }: Edit): Edit => (digits === undefined ? rest : { ...rest, digits });

/** An item as list-directed output writes it, without the blank before it. */
export function listFieldOf(value: Value, type: ValueType): string {
  if (type === "text") return String(value);
  if (type === "bool") return value ? "T" : "F";
  if (isInteger(type)) return String(value).padStart(String(-(2n ** BigInt(8 * BYTES[type] - 1))).length);
  const [width, digits, exponent] = type === "float32" ? [16, 9, 2] : [25, 17, 3];
  const modes = { scale: 1, plus: false };
  if (!Number.isFinite(value)) return notFinite(value as number, width, modes);
  return general(value as number, { code: "g", width, digits, exponent }, modes, digits - 1);
}

const justified = (text: string, width: number): string =>
  width && text.length > width ? "*".repeat(width) : text.padStart(width);

const signOf = (value: number, { plus }: Modes): string => (value < 0 || Object.is(value, -0) ? "-" : plus ? "+" : "");

/** The zero before the point is written only where there is room for it. */
function signed(value: number, figures: string, width: number, modes: Modes): string {
  const sign = signOf(value, modes);
  const tight = sign.length + figures.length > width && /^0\.\d/.test(figures);
  return justified(sign + (tight ? figures.slice(1) : figures), width);
}

function notFinite(value: number, width: number, modes: Modes): string {
  if (Number.isNaN(value)) return justified("NaN", width);
  const sign = signOf(value, modes);
  return justified(sign + (width >= 8 + sign.length ? "Infinity" : "Inf"), width);
}

function fixed(value: number, width: number, decimals: number, modes: Modes): string {
  return signed(value, withPoint(fixedDigits(value, decimals + modes.scale), decimals), width, modes);
}

function scientific(
  value: number,
  { code, width = 0, digits: decimals = 0, exponent: room }: Edit,
  modes: Modes,
): string {
  const inThrees = (exponent: number): number => (((exponent % 3) + 3) % 3) + 1;
  const plain = code !== "es" && code !== "en";
  // The digits before the point; below 1, the zeros after it.
  let lead = plain ? modes.scale : code === "es" ? 1 : inThrees(significantDigits(value, 17).exponent);
  const count = plain && lead > 0 ? decimals + 1 : decimals + lead;
  if (count < 1 || lead > count) refuse("runtime", `the scale factor ${lead}P does not suit ${decimals} decimals`);
  const rounded = significantDigits(value, count);
  if (code === "en") lead = inThrees(rounded.exponent);
  const digits = code === "en" ? rounded.digits.padEnd(lead + decimals, "0").slice(0, lead + decimals) : rounded.digits;
  const mantissa = lead > 0 ? `${digits.slice(0, lead)}.${digits.slice(lead)}` : `0.${"0".repeat(-lead)}${digits}`;
  const exponent = value === 0 ? 0 : rounded.exponent + 1 - lead;
  const power = String(Math.abs(exponent)).padStart(room ?? (width ? 2 : 1), "0");
  if (room && power.length > room) return "*".repeat(width);
  const letter = room === undefined && power.length > 2 && width ? "" : code === "d" ? "D" : "E";
  const suffix = width === 0 && exponent === 0 && !room ? "" : `${letter}${exponent < 0 ? "-" : "+"}${power}`;
  return width ? signed(value, mantissa + suffix, width, modes) : signOf(value, modes) + mantissa + suffix;
}

function general(value: number, edit: Edit, modes: Modes, decimalsWithExponent = edit.digits): string {
  const { width = 0, digits = 0, exponent: room = 2 } = edit;
  const whole = significantDigits(value, Math.max(digits, 1)).exponent + 1;
  if (digits === 0 || whole < 0 || whole > digits)
    return scientific(value, { ...edit, digits: decimalsWithExponent }, modes);
  const figures = withPoint(fixedDigits(value, digits - whole), digits - whole);
  if (width === 0) return signOf(value, modes) + figures;
  const field = width > room + 2 ? signed(value, figures, width - room - 2, modes) : "*";
  return field.includes("*") ? "*".repeat(width) : field.padEnd(width);
}
