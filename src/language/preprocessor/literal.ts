import { refuse } from "../../ir/diagnostic.ts";
import type { Token } from "../syntax/token.ts";

interface IntegerLiteral {
  readonly value: bigint;
  readonly type: "int32" | "uint32" | "int64" | "uint64";
}

const INTEGER = /^(0x[\da-f]+|0b[01]+|0[0-7]*|[1-9]\d*)(u?l{0,2}|l{1,2}u)$/i;
const BOUNDS = { int32: 2n ** 31n, uint32: 2n ** 32n, int64: 2n ** 63n, uint64: 2n ** 64n };

/** An integer constant has the first type that holds it, of those that its base and suffix allow. */
export function integerOf({ text, span }: Token): IntegerLiteral | undefined {
  const match = INTEGER.exec(text);
  if (!match) return undefined;
  const [digits, suffix] = [match[1], match[2].toLowerCase()];
  const value = BigInt(/^0\d/.test(digits) ? `0o${digits}` : digits);
  if (value >= BOUNDS.uint64) refuse("syntax", `${text} is too large for any integer type`, span);
  const allowed = (type: string): boolean =>
    (type.endsWith("64") || !suffix.includes("l")) &&
    (type.startsWith("u") ? suffix.includes("u") || digits.startsWith("0") : !suffix.includes("u"));
  const type = (["int32", "uint32", "int64"] as const).find((type) => allowed(type) && value < BOUNDS[type]);
  return { value, type: type ?? "uint64" };
}

const ESCAPES = new Map(Object.entries({ a: 7, b: 8, e: 27, f: 12, n: 10, r: 13, t: 9, v: 11 }));
const PIECE = /\\([0-7]{1,3})|\\x([\da-fA-F]+)|\\u([\da-fA-F]{4})|\\U(000[\da-fA-F]{5})|\\(.)|([^\\]+)/gsu;

/** What stands between the quotes of a string or character constant, in UTF-8. */
export function bytesOf({ text }: Token): number[] {
  const encode = (piece: string): number[] => [...new TextEncoder().encode(piece)];
  return [...text.slice(1, -1).matchAll(PIECE)].flatMap(([, octal, hex, short, long, escaped, plain]) => {
    if (octal) return parseInt(octal, 8) % 256;
    if (hex) return parseInt(hex.slice(-2), 16);
    if (short || long) return encode(String.fromCodePoint(parseInt(short ?? long, 16)));
    return ESCAPES.get(escaped) ?? encode(escaped ?? plain);
  });
}

/** `char` is signed. */
export function characterOf(token: Token): number {
  const bytes = bytesOf(token);
  if (bytes.length !== 1) {
    refuse("syntax", `${token.text} is not one character; a string takes double quotes`, token.span);
  }
  return (bytes[0] << 24) >> 24;
}
