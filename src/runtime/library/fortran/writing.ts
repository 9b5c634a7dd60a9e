import type { Value, ValueType } from "../../../ir/value.ts";
import { refuse } from "../../../ir/diagnostic.ts";
import { OUTPUT_LIMIT } from "../environment.ts";
import { fieldOf, listFieldOf, type Modes } from "./fields.ts";
import { columnAfter, editsOf, takesItem, type Edit, type Format } from "./format.ts";

/** One WRITE statement under way. */
export interface Writer {
  put(value: Value, type: ValueType): void;
  /** Whether the last record is to be ended. */
  end(): boolean;
}

/** Takes the text of a record, and whether a newline follows it. */
export type Emit = (text: string, ended: boolean) => void;

export function listWriter(emit: Emit): Writer {
  let previous: ValueType | undefined;
  return {
    put(value, type) {
      emit((type === "text" && previous === "text" ? "" : " ") + listFieldOf(value, type), false);
      previous = type;
    },
    end: () => true,
  };
}

/** A virtual file holds text, so each item of an unformatted record is spelled out with its type. */
export function unformattedWriter(emit: Emit): Writer {
  return {
    put: (value, type) => emit(`${type}:${Object.is(value, -0) ? "-0" : encodeURIComponent(String(value))} `, false),
    end: () => true,
  };
}

export class FormattedWriter implements Writer {
  private line = "";
  private column = 0;
  private advances: boolean;
  private readonly modes: Modes = { scale: 0, plus: false };
  private readonly edits: Generator<Edit, never>;
  private readonly emit: Emit;

  constructor(format: Format, advances: boolean, emit: Emit) {
    [this.edits, this.advances, this.emit] = [editsOf(format), advances, emit];
  }

  put(value: Value, type: ValueType): void {
    let edit = this.edits.next().value;
    for (; !takesItem(edit); edit = this.edits.next().value) this.control(edit);
    this.place(fieldOf(edit, value, type, this.modes));
  }

  end(): boolean {
    for (
      let edit = this.edits.next().value;
      !takesItem(edit) && edit.code !== ":" && edit.code !== "end";
      edit = this.edits.next().value
    ) {
      this.control(edit);
    }
    if (!this.advances) this.place("");
    this.emit(this.line, false);
    return this.advances;
  }

  private control(edit: Edit): void {
    const { code, width = 0, literal } = edit;
    if (literal !== undefined) this.place(literal);
    else if (code === "p") this.modes.scale = width;
    else if (code.startsWith("s")) this.modes.plus = code === "sp";
    else if (code === "$") this.advances = false;
    else if (code !== "/" && code !== "end") this.column = columnAfter(edit, this.column);
    else {
      this.emit(this.line, true);
      [this.line, this.column] = ["", 0];
    }
  }

  private place(text: string): void {
    const { line, column } = this;
    if (column > OUTPUT_LIMIT) refuse("limit", "this record is too long; print less");
    this.line =
      column >= line.length
        ? line.padEnd(column) + text
        : line.slice(0, column) + text + line.slice(column + text.length);
    this.column += text.length;
  }
}
