import type { ValueType } from "../../ir/value.ts";

/** The C type, and MPI's name for it. */
const TYPES: Readonly<Record<ValueType, readonly [string, string]>> = {
  int8: ["signed char", "MPI_SIGNED_CHAR"],
  uint8: ["unsigned char", "MPI_UNSIGNED_CHAR"],
  int16: ["short", "MPI_SHORT"],
  uint16: ["unsigned short", "MPI_UNSIGNED_SHORT"],
  int32: ["int", "MPI_INT"],
  uint32: ["unsigned", "MPI_UNSIGNED"],
  int64: ["long", "MPI_LONG"],
  uint64: ["unsigned long", "MPI_UNSIGNED_LONG"],
  float32: ["float", "MPI_FLOAT"],
  float64: ["double", "MPI_DOUBLE"],
  bool: ["int", "MPI_INT"],
  text: ["Text", "MPI_CHAR"],
};

export const cType = (type: ValueType): string => TYPES[type][0];
export const mpiType = (type: ValueType): string => TYPES[type][1];

const ESCAPES = new Map(Object.entries({ '"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t" }));

/** A string literal of the text's UTF-8 bytes, in plain ASCII and free of trigraphs. */
export function quoted(text: string): string {
  const characters = Array.from(new TextEncoder().encode(text), (byte) => {
    const character = String.fromCharCode(byte);
    return ESCAPES.get(character) ?? (byte >= 32 && byte < 127 ? character : `\\${byte.toString(8).padStart(3, "0")}`);
  });
  return `"${characters.join("").replace(/(?<=\?)\?/g, "\\?")}"`;
}

/** A comment of one line, which no text can end early. */
export function comment(text: string): string {
  const plain = text.replace(/[^ -~]|\\/g, "_").replace(/\*(?=\/)|\/(?=\*)|\?(?=\?)/g, "$& ");
  return `/* ${plain} */`;
}

export const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

/** Braces are left out round one simple statement. */
export function braced(head: string, body: readonly string[]): string[] {
  if (body.length !== 1 || !/^(?!if |for |\w+:).*;$/.test(body[0])) return [`${head} {`.trim(), ...indented(body), "}"];
  return head.length + body[0].length < 80 ? [`${head} ${body[0]}`] : [head, ...indented(body)];
}

/** Lines that the ranks run for which a test holds. */
export interface Guarded {
  readonly test: string;
  readonly lines: readonly string[];
  /** The test may not hold any more after them. */
  readonly changesTest?: boolean;
}
