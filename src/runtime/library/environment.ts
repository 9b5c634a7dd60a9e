import { refuse } from "../../ir/diagnostic.ts";
import type { Inputs } from "../../ir/system.ts";

/** The characters that one run may write, to all its streams and files together. */
export const OUTPUT_LIMIT = 64 * 2 ** 20;

/** Seconds from one reading of the clock to the next. */
const CLOCK_STEP = 2 ** -10;

interface Content {
  text: string;
}

/** A position in a standard stream or a virtual file. Lines end in "\n". */
export class Stream {
  position = 0;
  private readonly content: Content;
  private readonly environment: Environment;

  constructor(environment: Environment, content: Content) {
    this.environment = environment;
    this.content = content;
  }

  get text(): string {
    return this.content.text;
  }

  get atEnd(): boolean {
    return this.position >= this.text.length;
  }

  /** Replaces everything from the position on. */
  write(text: string): void {
    this.environment.charge(text.length);
    this.content.text = (this.atEnd ? this.text : this.text.slice(0, this.position)) + text;
    this.position = this.text.length;
  }

  /** The rest of the line, without its end; undefined once the text has run out. */
  readLine(): string | undefined {
    if (this.atEnd) return undefined;
    const found = this.text.indexOf("\n", this.position);
    const end = found < 0 ? this.text.length : found;
    const line = this.text.slice(this.position, end);
    this.position = Math.min(end + 1, this.text.length);
    return line;
  }
}

/** What the libraries of both languages share during one run. */
export class Environment {
  readonly inputs: Inputs;
  readonly input: Stream;
  readonly output = new Stream(this, { text: "" });
  readonly errorOutput = new Stream(this, { text: "" });
  private readonly files: Map<string, Content>;
  private written = 0;
  private readings = 0;
  private randomState: number;

  constructor(inputs: Inputs) {
    this.inputs = inputs;
    this.input = new Stream(this, contentOf(inputs.standardInput));
    this.files = new Map(inputs.files.map(({ name, text }) => [keyOf(name), contentOf(text)]));
    this.randomState = inputs.seed;
  }

  exists(name: string): boolean {
    return this.files.has(keyOf(name));
  }

  /** A stream at the start of a file, which is made if there is none. */
  open(name: string): Stream {
    const content = this.files.get(keyOf(name)) ?? { text: "" };
    this.files.set(keyOf(name), content);
    return new Stream(this, content);
  }

  /** Whether there was such a file. */
  remove(name: string): boolean {
    return this.files.delete(keyOf(name));
  }

  /** Counts characters against the limit. */
  charge(characters: number): void {
    this.written += characters;
    if (this.written > OUTPUT_LIMIT) {
      refuse("limit", `the program writes more than ${OUTPUT_LIMIT / 2 ** 20} MiB; print less or use smaller sizes`);
    }
  }

  /** Seconds since the start. Each reading is a step later than the last, so that no interval is zero. */
  clock(): number {
    return ++this.readings * CLOCK_STEP;
  }

  /** Restarts `random` on a sequence that depends on the value and on the run's seed. */
  reseed(value: number): void {
    this.randomState = this.inputs.seed + Math.imul(value, 0x85ebca6b);
  }

  /** Uniform in [0, 1), in steps of 2^-32: a Weyl sequence through a mixing function. */
  random(): number {
    let bits = (this.randomState = (this.randomState + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  }
}

export const contentOf = (text: string): Content => ({ text: text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n") });

/** Virtual files have no folders. */
export const keyOf = (name: string): string => name.replace(/^.*[\\/]/, "");
