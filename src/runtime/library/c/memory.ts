import { refuse } from "../../../ir/diagnostic.ts";
import type { Value } from "../../../ir/value.ts";

/** The bytes that a run's strings may take at one time. */
const MEMORY_LIMIT = 256 * 2 ** 20;
/** What one block is charged beside its bytes. */
const BLOCK_OVERHEAD = 256;
/** From the address of one block to the next. An address belongs to the nearest block, so an overrun is caught. */
const SPACING = 2 ** 30;

const NOT_ASCII = /[\u0080-\uffff]/;

/** The library's strings have one character for each byte, as C's do. */
export const toBytes = (text: string): string =>
  NOT_ASCII.test(text) ? stringOf(new TextEncoder().encode(text)) : text;

export const arrayOf = (bytes: string): Uint8Array => Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));

export const isAscii = (text: string): boolean => !NOT_ASCII.test(text);

export const stringOf = (bytes: Uint8Array): string =>
  bytes.reduce((text, byte) => text + String.fromCharCode(byte), "");

/** The characters of a program's strings. A `char *` is an address here, and 0 is null. */
export class Memory {
  private readonly blocks: Uint8Array[] = [];
  private used = 0;

  allocate(size: number): number {
    this.used += size + BLOCK_OVERHEAD;
    if (size < 0 || this.used > MEMORY_LIMIT)
      refuse("limit", `the program's strings take more than ${MEMORY_LIMIT / 2 ** 20} MiB`);
    return this.blocks.push(new Uint8Array(size)) * SPACING;
  }

  duplicate(bytes: string): number {
    return this.write(this.allocate(bytes.length + 1), `${bytes}\0`);
  }

  /** So many bytes from an address on, or all that its block has left. */
  at(address: Value, count?: number): Uint8Array {
    const number = Math.round(Number(address) / SPACING);
    const block = this.blocks[number - 1] ?? refuse("runtime", "a null pointer is used as a string");
    const start = Number(address) - number * SPACING;
    const end = count === undefined ? Math.max(block.length, start) : start + count;
    if (start < 0 || end > block.length) {
      refuse("out-of-bounds", `index ${start < 0 ? start : end - 1} is outside a string of ${block.length} characters`);
    }
    return block.subarray(start, end);
  }

  /** A literal, or the string at an address: up to its null character, or at most `limit` characters. */
  read(string: Value, limit = Infinity): string {
    if (typeof string === "string") return toBytes(string).split("\0", 1)[0].slice(0, limit);
    const bytes = this.at(string).subarray(0, limit);
    const end = bytes.indexOf(0);
    if (end < 0 && bytes.length < limit)
      refuse("out-of-bounds", "a string runs past its array: it has no null character");
    return stringOf(end < 0 ? bytes : bytes.subarray(0, end));
  }

  write(address: Value, bytes: string): number {
    this.at(address, bytes.length).set(arrayOf(bytes));
    return Number(address);
  }
}
