import { refuse } from "../../../ir/diagnostic.ts";
import type { Stream } from "../environment.ts";
import { arrayOf, isAscii, toBytes } from "./memory.ts";

/** How many reads in a row may get nowhere before the program is taken to be stuck. */
const STALL_LIMIT = 100;

/** What a `FILE *` points to. */
export class OpenFile {
  /** What feof reports. */
  ended = false;
  /** For reading, in bytes. */
  position = 0;
  private readonly stream: Stream;
  readonly name: string;
  /** A character may be written a byte at a time. */
  private readonly decoder = new TextDecoder();
  private encoded = { text: "", bytes: "" };
  private stalls = 0;

  constructor(stream: Stream, name: string) {
    this.stream = stream;
    this.name = name;
  }

  get bytes(): string {
    const { text } = this.stream;
    if (text.length !== this.encoded.text.length) this.encoded = { text, bytes: toBytes(text) };
    return this.encoded.bytes;
  }

  write(bytes: string): number {
    if (!this.stream.atEnd)
      refuse("unsupported", `writing into the middle of ${this.name} is not supported; write a new file`);
    this.stream.write(isAscii(bytes) ? bytes : this.decoder.decode(arrayOf(bytes), { stream: true }));
    this.position += bytes.length;
    return bytes.length;
  }

  seek(position: number): void {
    [this.position, this.stream.position, this.ended] = [position, position, false];
  }

  /** Ends a read. */
  advance(position: number, hitEnd: boolean): void {
    this.stalls = position === this.position ? this.stalls + 1 : 0;
    if (this.stalls > STALL_LIMIT) this.refuseInput();
    this.seek(position);
    this.ended = hitEnd;
  }

  refuseInput(): never {
    const next = /\S{1,20}/.exec(this.bytes.slice(this.position));
    const cause = next ? `cannot read '${next[0]}' in ${this.name}` : `reads past the end of ${this.name}`;
    return refuse("runtime", `the program ${cause}; give it the input that it asks for`);
  }
}
