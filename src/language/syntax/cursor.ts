import { joinSpans, refuse, type Span } from "../../ir/diagnostic.ts";
import { spellingOf, type Token } from "./token.ts";

/** Keeps every recursive walk over a program well inside the JavaScript stack. */
const NESTING_LIMIT = 200;

/** Reads tokens in order. Past the last one it gives an `end` token for ever. */
export class Cursor {
  /** Save and restore it to try another reading. */
  position = 0;
  private depth = 0;
  private readonly tokens: readonly Token[];
  private readonly end: Token;

  /** `ending` names the end in messages, such as "the end of the line". `whole` places it when there is no token. */
  constructor(tokens: readonly Token[], ending: string, whole: Span) {
    const last = tokens.at(-1)?.span ?? whole;
    this.tokens = tokens;
    this.end = { kind: "end", text: ending, span: { ...last, line: last.endLine, column: last.endColumn } };
  }

  get done(): boolean {
    return this.position >= this.tokens.length;
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.end;
  }

  next(): Token {
    return this.done ? this.end : this.tokens[this.position++];
  }

  at(spelling: string, ahead = 0): boolean {
    return spellingOf(this.peek(ahead)) === spelling;
  }

  accept(spelling: string): Token | undefined {
    return this.at(spelling) ? this.next() : undefined;
  }

  expect(spelling: string): Token {
    return this.accept(spelling) ?? this.fail(`'${spelling}'`);
  }

  expectName(what = "a name"): Token {
    return this.peek().kind === "name" ? this.next() : this.fail(what);
  }

  expectEnd(): void {
    if (!this.done) this.fail(this.end.text);
  }

  /** Refuses the next token, given what should have stood there. */
  fail(expected: string): never {
    const { kind, text, span } = this.peek();
    return refuse("syntax", `expected ${expected} but found ${kind === "end" ? text : `'${text}'`}`, span);
  }

  /** One item or more, with commas between them. */
  list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.accept(",")) items.push(item());
    return items;
  }

  /** A list, perhaps empty, between two brackets. */
  enclosed<T>(open: string, close: string, item: () => T): T[] {
    this.expect(open);
    const items = this.at(close) ? [] : this.list(item);
    this.expect(close);
    return items;
  }

  /** From the start of `first` to the end of the last token read. */
  spanFrom(first: Span): Span {
    const last = this.peek(-1).span;
    return last.file === first.file && last.endLine >= first.line ? joinSpans(first, last) : first;
  }

  /** Reads something that can contain itself. */
  nested<T>(read: () => T): T {
    if (this.depth >= NESTING_LIMIT) {
      refuse("limit", `this is nested more than ${NESTING_LIMIT} deep; break it into steps`, this.peek().span);
    }
    this.depth++;
    try {
      return read();
    } finally {
      this.depth--;
    }
  }
}
