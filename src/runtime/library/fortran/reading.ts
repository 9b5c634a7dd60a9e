import { BYTES, isInteger, type Value, type ValueType } from "../../../ir/value.ts";
import { codeOf, RADIX } from "./fields.ts";
import { columnAfter, editsOf, takesItem, type Edit, type Format } from "./format.ts";

/** Values of IOSTAT, as gfortran has them. */
export const STATUS = { endOfFile: -1, endOfRecord: -2, noFile: 2, exists: 17, badValue: 5010, shortRecord: 5016 };

/** A fault in input or output, which the statement may be ready for. */
export class Fault extends Error {
  readonly status: number;

  readonly missingFile?: string;

  constructor(status: number, message: string, missingFile?: string) {
    super(message);
    [this.status, this.missingFile] = [status, missingFile];
  }
}

/** The lines of a file, and the place reached in the current one. */
export class Records {
  /** Undefined between records. */
  private current?: string;
  column = 0;
  private readonly nextLine: () => string | undefined;
  private readonly ended: string;

  /** `ended` is the message for reading past the end. */
  constructor(nextLine: () => string | undefined, ended: string) {
    [this.nextLine, this.ended] = [nextLine, ended];
  }

  line(): string {
    this.current ??= this.nextLine();
    if (this.current === undefined) throw new Fault(STATUS.endOfFile, this.ended);
    return this.current;
  }

  /** Moves past the current record, which is read first if it has not been. */
  skip(): void {
    this.line();
    this.drop();
  }

  drop(): void {
    [this.current, this.column] = [undefined, 0];
  }
}

/** One READ statement under way. */
export interface Reader {
  /** Undefined where the item is to keep its value. `length` is that of a string. */
  next(type: ValueType, length: number): Value | undefined;
  end(): void;
}

function badValue(text: string, type: ValueType): never {
  const what = isInteger(type) ? "an integer" : type === "bool" ? "T or F" : "a number";
  throw new Fault(STATUS.badValue, `the input has '${text.trim().slice(0, 40)}' where ${what} should be`);
}

function integerOf(text: string, type: ValueType, radix = 10): Value {
  const prefix = { 2: "0b", 8: "0o", 16: "0x" }[radix];
  const pattern = prefix ? new RegExp(`^[${"0123456789abcdef".slice(0, radix)}]+$`, "i") : /^[-+]?\d+$/;
  const value = pattern.test(text) ? BigInt((prefix ?? "") + text) : badValue(text, type);
  const wrapped = BigInt.asIntN(8 * BYTES[type], value);
  if (wrapped !== value && !prefix)
    throw new Fault(STATUS.badValue, `the input ${text.slice(0, 40)} is too big for its variable`);
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}

/** Without a point the last `decimals` digits are the fraction, and without an exponent the scale factor applies. */
function realOf(text: string, type: ValueType, decimals = 0, scale = 0): number {
  if (/^[-+]?(inf|infinity|nan)$/i.test(text)) return /nan/i.test(text) ? NaN : text[0] === "-" ? -Infinity : Infinity;
  const [, mantissa, lettered, bare] =
    /^([-+]?(?:\d+(?:\.\d*)?|\.\d+))(?:[edq]([-+]?\d+)|([-+]\d+))?$/i.exec(text) ?? badValue(text, type);
  const value = Number(`${mantissa}e${Number(lettered ?? bare ?? -scale) - (mantissa.includes(".") ? 0 : decimals)}`);
  return type === "float32" ? Math.fround(value) : value;
}

const logicalOf = (text: string): number =>
  /^\s*\.?[tf]/i.test(text) ? +/^\s*\.?t/i.test(text) : badValue(text, "bool");

export class ListReader implements Reader {
  private repeats = 0;
  private item?: string;
  /** Whether a value has been read whose comma is still to come. */
  private afterValue = false;
  private readonly records: Records;

  constructor(records: Records) {
    this.records = records;
  }

  next(type: ValueType): Value | undefined {
    if (this.repeats === 0) this.scan();
    this.repeats--;
    const { item } = this;
    if (item === undefined) return undefined;
    if (type === "text") return /^['"]/.test(item) ? item.slice(1, -1).replaceAll(item[0].repeat(2), item[0]) : item;
    return isInteger(type) ? integerOf(item, type) : type === "bool" ? logicalOf(item) : realOf(item, type);
  }

  end(): void {
    this.records.skip();
  }

  private scan(): void {
    const { records } = this;
    const pattern = /\s*(?:([,;/])|(?:([1-9]\d*)\*)?('(?:[^']|'')*'|"(?:[^"]|"")*"|[^\s,;/]*))/y;
    for (;;) {
      pattern.lastIndex = records.column;
      const [whole = "", separator, count, item] = pattern.exec(records.line()) ?? [];
      records.column += whole.length;
      if (!separator && !count && !item) records.drop();
      else if (separator && separator !== "/" && this.afterValue) this.afterValue = false;
      else {
        [this.repeats, this.item, this.afterValue] = [
          separator === "/" ? Infinity : Number(count ?? 1),
          item || undefined,
          !separator,
        ];
        return;
      }
    }
  }
}

export function unformattedReader(records: Records): Reader {
  let items: string[] | undefined;
  return {
    next(type) {
      const [written, text] = (items ??= records.line().split(" ").reverse()).pop()?.split(":") ?? [];
      if (written !== type)
        throw new Fault(
          STATUS.shortRecord,
          "an unformatted record must be read with the types that a WRITE of this run gave it",
        );
      return type === "text" ? decodeURIComponent(text) : isInteger(type) ? integerOf(text, type) : Number(text);
    },
    end: () => records.skip(),
  };
}

export class FormattedReader implements Reader {
  private scale = 0;
  private zeroBlanks = false;
  private ranOut = false;
  private readonly edits: Generator<Edit, never>;
  private readonly advances: boolean;
  private readonly records: Records;

  constructor(format: Format, advances: boolean, records: Records) {
    [this.edits, this.advances, this.records] = [editsOf(format), advances, records];
  }

  next(type: ValueType, length: number): Value | undefined {
    if (this.ranOut) return undefined;
    let edit = this.edits.next().value;
    for (; !takesItem(edit); edit = this.edits.next().value) this.control(edit);
    const { records } = this;
    const [code, width] = [codeOf(edit, type), edit.width ?? length];
    let field = records.line().slice(records.column, records.column + width);
    this.ranOut = !this.advances && field.length < width;
    // A comma ends a number early.
    const comma = code === "a" ? -1 : field.indexOf(",");
    if (comma >= 0) field = field.slice(0, comma);
    records.column += comma >= 0 ? comma + 1 : width;
    if (code === "a") return field.padEnd(width).slice(Math.max(width - length, 0));
    if (code === "l") return logicalOf(field);
    const text = field.trimStart().replace(/\s/g, this.zeroBlanks ? "0" : "") || "0";
    return isInteger(type) ? integerOf(text, type, RADIX[code]) : realOf(text, type, edit.digits, this.scale);
  }

  end(): void {
    for (
      let edit = this.edits.next().value;
      !takesItem(edit) && edit.code !== ":" && edit.code !== "end";
      edit = this.edits.next().value
    ) {
      this.control(edit);
    }
    if (this.advances || this.ranOut) this.records.skip();
    if (this.ranOut) throw new Fault(STATUS.endOfRecord, "the line of input is too short");
  }

  private control(edit: Edit): void {
    const { code, width = 0, literal = "" } = edit;
    if (code === "/" || code === "end") this.records.skip();
    else if (code === "p") this.scale = width;
    else if (code === "bn" || code === "bz") this.zeroBlanks = code === "bz";
    else this.records.column = columnAfter(edit, this.records.column) + literal.length;
  }
}
