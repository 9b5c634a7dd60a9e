import { refuse } from "../../../ir/diagnostic.ts";
import { Cursor } from "../../syntax/cursor.ts";
import type { Token } from "../../syntax/token.ts";
import { describeInvisible, INVISIBLE, type Line } from "./lines.ts";
import type { Name } from "./tree.ts";

const STRING = /'(?:[^']|'')*'|"(?:[^"]|"")*"/;
const NUMBER = /(?:\d+(?:\.(?![a-z]+\.)\d*)?|\.\d+)(?:[edq][-+]?\d+)?(?:_\w+)?|[boz](?:'[\da-f]+'|"[\da-f]+")/;
const SYMBOL = /\.[a-z]+\.|\*\*|\/[/)=]|[=<>]=|=>|\S/;
const TOKEN = new RegExp(`(${STRING.source})|(${NUMBER.source})|([a-z][\\w$]*)|${SYMBOL.source}`, "giu");
const SIGNIFICANT = new RegExp(`${STRING.source}|\\S+?(?=[\\s'"]|$)`, "g");

/**
 * The tokens of one line. No word is reserved, and in fixed form `DO 10 I` is spelled `DO10I`, so a keyword is matched
 * against the characters and what follows it is cut into tokens afresh.
 */
export class Scanner extends Cursor {
  /** The line, in fixed form without the blanks outside strings. */
  private readonly text: string = "";
  /** Where each character of `text` is in the line. */
  private readonly origins: number[] = [];
  private readonly cut: Token[];
  private readonly starts: number[] = [];
  private readonly line: Line;

  constructor(line: Line, from = 0) {
    const tokens: Token[] = [];
    super(tokens, "the end of the statement", line.span);
    [this.cut, this.line] = [tokens, line];
    for (const { 0: piece, index } of line.text.slice(from).matchAll(line.fixed ? SIGNIFICANT : /.+/gs)) {
      this.text += piece;
      for (let i = 0; i < piece.length; i++) this.origins.push(from + index + i);
    }
    this.cutFrom(0);
  }

  /** What is left to read, in lower case. */
  get rest(): string {
    return this.done ? "" : this.text.slice(this.starts[this.position]).toLowerCase();
  }

  /** Reads words such as "end do", between which blanks are optional. */
  keyword(words: string): boolean {
    if (this.peek().kind !== "name") return false;
    let end = this.starts[this.position];
    for (const word of words.split(" ")) {
      while (/\s/.test(this.text.charAt(end))) end++;
      if (this.text.slice(end, (end += word.length)).toLowerCase() !== word) return false;
    }
    if (!this.line.fixed && /[\w$]/.test(this.text.charAt(end))) return false;
    this.consume(end);
    return true;
  }

  /** Reads the first of the keywords that is there. */
  oneOf<Keyword extends string>(keywords: readonly Keyword[]): Keyword | undefined {
    return keywords.find((words) => this.keyword(words));
  }

  /** Reads a label or a length, even where the name after it makes it look like `10E1`. */
  digits(): number | undefined {
    const digits = this.peek().kind === "number" && /^\d+/.exec(this.peek().text)?.[0];
    if (!digits) return undefined;
    this.consume(this.starts[this.position] + digits.length);
    return Number(digits);
  }

  name(what?: string): Name {
    const { text, span } = this.expectName(what);
    return { kind: "name", text, span };
  }

  acceptDoubleColon(): boolean {
    if (!this.at(":") || !this.at(":", 1)) return false;
    this.position += 2;
    return true;
  }

  /** How far ahead the token is that follows the parentheses opening at `ahead`. */
  pastParentheses(ahead: number): number {
    let [depth, next] = [0, ahead];
    do {
      if (this.at("(", next)) depth++;
      else if (this.at(")", next) || this.at("/)", next)) depth--;
    } while (this.peek(next++).kind !== "end" && depth > 0);
    return next;
  }

  /** Whether the spelling stands further on, outside all parentheses. */
  holds(...spellings: readonly string[]): boolean {
    for (let ahead = 0; this.peek(ahead).kind !== "end"; ahead = this.pastParentheses(ahead)) {
      if (spellings.every((spelling, i) => this.at(spelling, ahead + i))) return true;
    }
    return false;
  }

  private consume(end: number): void {
    const start = this.starts[this.position];
    if (start + this.peek().text.length !== end) {
      this.cut.length = this.starts.length = this.position;
      this.push("name", this.text.slice(start, end), start);
      this.cutFrom(end);
    }
    this.position++;
  }

  private cutFrom(offset: number): void {
    for (const { 0: text, 1: string, 2: number, 3: name, index } of this.text.slice(offset).matchAll(TOKEN)) {
      this.push(string ? "string" : number ? "number" : name ? "name" : "symbol", text, offset + index);
    }
  }

  private push(kind: Token["kind"], text: string, start: number): void {
    const span = this.line.spanOf(this.origins[start], this.origins[start + text.length - 1]);
    if (text === "'" || text === '"') refuse("syntax", "this string has no closing quote", span);
    if (kind === "symbol" && INVISIBLE.test(text)) refuse("syntax", describeInvisible(text), span);
    if (/^[‘’“”−–—]/.test(text)) {
      refuse("syntax", `${text} is a typographic character; type ${"−–—".includes(text) ? "-" : "'"} instead`, span);
    }
    this.cut.push({ kind, text: kind === "string" ? text : text.toLowerCase(), span });
    this.starts.push(start);
  }
}
