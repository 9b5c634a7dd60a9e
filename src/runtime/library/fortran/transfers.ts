import { refuse, Refusal } from "../../../ir/diagnostic.ts";
import type { Implementation } from "../../../ir/system.ts";
import type { Value, ValueType } from "../../../ir/value.ts";
import type { Environment } from "../environment.ts";
import { parseFormat, type Format } from "./format.ts";
import { Fault, FormattedReader, ListReader, Records, STATUS, unformattedReader, type Reader } from "./reading.ts";
import { Units } from "./units.ts";
import { FormattedWriter, listWriter, unformattedWriter, type Emit, type Writer } from "./writing.ts";

type Routines = Record<string, Implementation>;
type Formats = (source: string) => Format;

const word = (value: Value): string => String(value).trim().toLowerCase();

/**
 * The statements of input and output. A transfer is a `begin`, a call for each item and an `end`; those of internal
 * files are called `encode` and `decode`. A format is a star for list-directed transfer, and empty for unformatted.
 */
export function transferRoutines(environment: Environment): Routines {
  const units = new Units(environment);
  const parsed = new Map<string, Format>();
  const formats: Formats = (source) => parsed.get(source) ?? parsed.set(source, parseFormat(source)).get(source) ?? [];
  const stringRecords = (text: Value): Records => {
    const lines = [String(text)];
    return new Records(() => lines.pop(), "the program reads past the end of a string");
  };
  let lastFault = "";
  const statusOf: StatusOf = (act, handles) => {
    try {
      act();
      return 0;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      const { status, message, missingFile } = error;
      if (!handles(status))
        throw new Refusal([
          { severity: "error", code: missingFile ? "missing-file" : "runtime", message, missingFile },
        ]);
      lastFault = message;
      return status;
    }
  };
  return {
    ...writing("write", formats, (unit) => {
      const connection = units.get(Number(unit));
      const emit: Emit = (text, ended) => connection.stream.write(ended ? `${text}\n` : text);
      return { emit, finish: (ended) => (ended && emit("", true), void (connection.midRecord = !ended)) };
    }),
    ...writing("encode", formats, (length) => {
      let record = "";
      const emit: Emit = (text, ended) => {
        record += text;
        if (ended || record.length > Number(length))
          refuse("runtime", `this WRITE does not fit in its string of ${length} characters`);
      };
      return { emit, finish: () => record };
    }),
    ...reading("read", formats, statusOf, (unit) => units.get(Number(unit)).records),
    ...reading("decode", formats, statusOf, stringRecords),
    ...fileRoutines(units, environment, statusOf),
    fault: () => lastFault,
  };
}

interface Destination {
  readonly emit: Emit;
  finish(ended: boolean): Value | void;
}

function writing(name: string, formats: Formats, open: (target: Value) => Destination): Routines {
  // A function in the list of items may write too.
  const stack: { writer: Writer; destination: Destination }[] = [];
  return {
    [`${name}.begin`](target, format, advance = "") {
      const destination = open(target);
      const { emit } = destination;
      const plain = format === "*" ? listWriter : format === "" ? unformattedWriter : undefined;
      stack.push({
        writer: plain?.(emit) ?? new FormattedWriter(formats(String(format)), word(advance) !== "no", emit),
        destination,
      });
    },
    [`${name}.put`]: (value, type) => stack.at(-1)?.writer.put(value, type as ValueType),
    [`${name}.end`]() {
      const current = stack.pop();
      return current?.destination.finish(current.writer.end());
    },
  };
}

/** Does something that may meet a fault, and gives its status if the statement is ready for that. */
type StatusOf = (act: () => void, handles: (status: number) => Value) => number;

function reading(name: string, formats: Formats, statusOf: StatusOf, open: (source: Value) => Records): Routines {
  let current: { reader: Reader; records: Records; handles: (status: number) => Value; status: number };
  let value: Value | undefined;
  const attempt = (act: () => void): void => {
    if (current.status === 0 && (current.status = statusOf(act, current.handles)) > 0) current.records.drop();
  };
  return {
    [`${name}.begin`](source, format, advance, end, error, endOfRecord) {
      const records = open(source);
      const plain = format === "*" ? new ListReader(records) : format === "" ? unformattedReader(records) : undefined;
      const reader = plain ?? new FormattedReader(formats(String(format)), word(advance) !== "no", records);
      current = {
        reader,
        records,
        status: 0,
        handles: (status) => (status > 0 ? error : status === STATUS.endOfFile ? end : endOfRecord),
      };
    },
    [`${name}.next`](type, length) {
      value = undefined;
      attempt(() => (value = current.reader.next(type as ValueType, Number(length))));
      return +(value !== undefined);
    },
    [`${name}.value`]: () => value,
    [`${name}.end`]() {
      attempt(() => current.reader.end());
      return current.status;
    },
  };
}

function fileRoutines(units: Units, environment: Environment, statusOf: StatusOf): Routines {
  const statement =
    (act: (unit: number, ...options: Value[]) => void): Implementation =>
    (unit, handled, ...options) =>
      statusOf(
        () => act(Number(unit), ...options),
        () => handled,
      );
  return {
    newUnit: () => units.newUnit(),
    open: statement((unit, file, status, position, access) =>
      units.open(unit, String(file).trim(), word(status), [position, access].map(word).includes("append")),
    ),
    close: statement((unit, status) => units.close(unit, word(status) === "delete")),
    rewind: statement((unit) => units.get(unit).seek(() => 0)),
    backspace: statement((unit) =>
      units.get(unit).seek(({ text, position }) => (position < 2 ? 0 : text.lastIndexOf("\n", position - 2) + 1)),
    ),
    endFile: statement((unit) => units.get(unit).stream.write("")),
    exist: (subject) => +(typeof subject === "string" ? environment.exists(subject.trim()) : subject >= 0),
    opened: (subject) => +units.isOpen(typeof subject === "string" ? subject : Number(subject)),
  };
}
