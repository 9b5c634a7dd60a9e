import type { Diagnostic, Span } from "../../../ir/diagnostic.ts";

export interface SourceLine {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

/** `wide` is fixed form with no limit on the length of a line. */
export type Form = "free" | "fixed" | "wide";

/** One statement or directive, with continuations joined and comments left out. */
export class Line {
  text = "";
  readonly kind: "statement" | "hpf" | "pragma";
  /** Whether blanks mean nothing, as in a statement in fixed form. */
  readonly fixed: boolean;
  private readonly sources: SourceLine[] = [];
  private readonly columns: number[] = [];

  constructor(kind: Line["kind"], fixed: boolean) {
    this.kind = kind;
    this.fixed = fixed;
  }

  append(character: string, source: SourceLine, column: number): void {
    this.text += character;
    this.sources.push(source);
    this.columns.push(column);
  }

  /** Of the characters from `first` to `last`, both included. */
  spanOf(first: number, last: number): Span {
    const [{ file, line }, column] = [this.sources[first], this.columns[first]];
    return { file, line, column, endLine: this.sources[last].line, endColumn: this.columns[last] + 1 };
  }

  get span(): Span {
    return this.spanOf(this.text.search(/\S/), this.text.trimEnd().length - 1);
  }
}

const LAST_COLUMN = 72;
const HPF = /^(?:[c*]|\s*!)hpf\$/i;
const PRAGMA = /^(?:[c*]|\s*!)\$pragma\b/i;
const FOREIGN_DIRECTIVE = /^(?:[c*]|\s*!)(?:[a-z]{3}\$|\$acc\b)/i;

export const INVISIBLE = /(?!\s)[\p{Cc}\p{Cf}]/u;

export function describeInvisible(character: string): string {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return `there is an invisible character (U+${code}) here, perhaps from a terminal or a web page; delete it`;
}

/** Joins physical lines into statements and directives. A statement's label is the start of its text. */
export function readLines(sources: readonly SourceLine[], form: Form, diagnostics: Diagnostic[]): Line[] {
  const reader = new Reader(form, diagnostics);
  for (const source of sources) reader.read(source);
  return reader.finish();
}

class Reader {
  private readonly lines: Line[] = [];
  private readonly form: Form;
  private readonly diagnostics: Diagnostic[];
  private statement?: Line;
  private directive?: Line;
  /** The line that ended in `&`. */
  private continued?: Line;
  private quote = "";
  private readonly foreign = new Set<string>();

  constructor(form: Form, diagnostics: Diagnostic[]) {
    this.form = form;
    this.diagnostics = diagnostics;
  }

  read(source: SourceLine): void {
    const { text } = source;
    const [hpf, pragma] = [HPF.exec(text)?.[0], PRAGMA.exec(text)?.[0]];
    if (hpf) return this.readDirective(source, hpf.length);
    if (pragma) return void this.scan(this.start("pragma"), source, pragma.length, text.length);
    const fixed = this.form !== "free";
    const blank = /^\s*(!|$)/.test(text) && !(fixed && /^ {5}!/.test(text));
    if (blank || (fixed && /^[c*]/i.test(text))) return this.noteForeign(source);
    return fixed ? this.readFixed(source) : this.readFree(source);
  }

  finish(): Line[] {
    const open = this.continued?.text.trim() ? this.continued : undefined;
    if (open) this.report("error", "the file ends where the & promises another line", open.span);
    return this.lines.filter(({ text }) => /\S/.test(text));
  }

  private start(kind: Line["kind"]): Line {
    const line = new Line(kind, kind === "statement" && this.form !== "free");
    this.lines.push(line);
    return line;
  }

  private readDirective(source: SourceLine, from: number): void {
    const marked = this.form !== "free" && from === 5 && /[^\s0]/.test(source.text.charAt(5));
    const continues = this.directive && (marked || this.continued === this.directive);
    const skipped = continues ? (marked ? 1 : (/^\s*&/.exec(source.text.slice(from))?.[0].length ?? 0)) : 0;
    const line = continues && this.directive ? this.directive : this.start("hpf");
    const end = isCardNumber(source.text.slice(LAST_COLUMN)) && /\s\s$/.test(source.text.slice(0, LAST_COLUMN));
    this.directive = this.scan(line, source, from + skipped, end ? LAST_COLUMN : source.text.length);
  }

  private readFree(source: SourceLine): void {
    const open = this.continued === this.statement ? this.statement : undefined;
    if (!open) this.quote = "";
    const from = (open && /^\s*&/.exec(source.text)?.[0].length) || 0;
    if (open && from === 0 && !this.quote) open.append(" ", source, 1);
    const skip = open && from === 0 ? source.text.search(/\S/) : from;
    this.statement = this.scan(open ?? this.start("statement"), source, skip, source.text.length);
  }

  private readFixed(source: SourceLine): void {
    const { text } = source;
    // A tab in the label field jumps to column 7, or to column 6 before a digit.
    const tabbed = /^([^\t]{0,5})\t([1-9]?)/.exec(text);
    const [field, mark] = tabbed ? [tabbed[1], tabbed[2]] : [text.slice(0, 5), text.charAt(5)];
    const from = tabbed ? tabbed[0].length : 6;
    const limit = from + LAST_COLUMN - 6;
    const end = this.form === "wide" ? text.length : limit;
    if (!/\S/.test(text.slice(0, end))) return;
    const invisible = INVISIBLE.exec(field + mark)?.[0];
    if (invisible) return this.report("error", describeInvisible(invisible), spanIn(source, 0, from));
    const continues = /[^\s0]/.test(mark);
    if (/[^\d\s]/.test(field) || (continues && (/\d/.test(field) || !this.statement))) {
      const message =
        "in fixed form, columns 1 to 5 hold a label, column 6 marks a continuation, and code starts in column 7";
      return this.report("error", message, spanIn(source, 0, from));
    }
    if (!continues || !this.statement) {
      [this.statement, this.quote] = [this.start("statement"), ""];
      for (const { 0: digit, index } of field.matchAll(/\d/g)) this.statement.append(digit, source, index + 1);
      this.statement.append(" ", source, from);
    }
    this.statement = this.scan(this.statement, source, from, Math.min(end, text.length));
    if (this.quote) for (let i = text.length; i < limit; i++) this.statement.append(" ", source, text.length);
    const lost = text.slice(end).replace(/!.*/, "");
    if (
      /[^\s&]/.test(lost) &&
      !text.slice(from, end).includes("!") &&
      !(isCardNumber(lost) && /\s|\d{3}/.test(text[end - 1] + lost.trim()))
    ) {
      this.report(
        "note",
        `text past column ${LAST_COLUMN} is not read in fixed form`,
        spanIn(source, end, text.length),
      );
    }
  }

  /** Appends up to a comment or a closing `&`, and starts a new statement after each `;`. Returns the last one. */
  private scan(first: Line, source: SourceLine, from: number, end: number): Line {
    const { text } = source;
    let line = first;
    this.continued = undefined;
    for (let i = from; i < end; i++) {
      const character = text[i];
      if (character === "&" && !line.fixed && (this.quote ? /^\s*$/ : /^\s*(!|$)/).test(text.slice(i + 1, end))) {
        this.continued = line;
        break;
      }
      if (character === "!" && !this.quote) {
        if (
          text[i + 1] === "=" &&
          !line.fixed &&
          line.text.split("(").length > line.text.split(")").length &&
          !/['"]/.test(line.text)
        ) {
          this.report("error", "! starts a comment; Fortran writes /= for 'is not equal to'", spanIn(source, i, i + 2));
        }
        break;
      }
      if (character === ";" && !this.quote) line = this.start(line.kind);
      else line.append(character, source, i + 1);
      if (character === this.quote) this.quote = "";
      else if (!this.quote && line.kind === "statement" && `'"`.includes(character)) this.quote = character;
    }
    return line;
  }

  private noteForeign(source: SourceLine): void {
    const prefix = FOREIGN_DIRECTIVE.exec(source.text)?.[0].trim().toUpperCase();
    if (!prefix || this.foreign.has(prefix)) return;
    this.foreign.add(prefix);
    const [message, span] = [`${prefix} directives are passed over`, spanIn(source, 0, source.text.length)];
    this.diagnostics.push({ severity: "note", code: "directive", message, span });
  }

  private report(severity: Diagnostic["severity"], message: string, span: Span): void {
    this.diagnostics.push({ severity, code: "syntax", message, span });
  }
}

const isCardNumber = (text: string): boolean => /^[\w .]{0,7}\d\s*$/.test(text);

export function spanIn({ file, line }: SourceLine, from: number, end: number): Span {
  return { file, line, column: from + 1, endLine: line, endColumn: end + 1 };
}
