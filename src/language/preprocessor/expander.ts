import { joinSpans, refuse, type Span } from "../../ir/diagnostic.ts";
import { NEWLINE, type Lexeme, type Mode } from "./lexer.ts";
import { substitute, type Macro } from "./macro.ts";

/** The tokens that includes and macros may produce for one file. */
const TOKEN_LIMIT = 1_000_000;
const NESTING_LIMIT = 200;

/** What is still to be read, last first. A macro marks the end of its own expansion. */
type Pending = (Lexeme | Macro)[];

/** The macros in force, and their expansion. */
export class Expander {
  readonly macros = new Map<string, Macro>();
  readonly used = new Set<Macro>();
  private readonly active = new Set<Macro>();
  private readonly mode: Mode;
  private produced = 0;

  constructor(mode: Mode) {
    this.mode = mode;
  }

  /** Counts tokens against the limit. */
  charge(count: number, span: Span): void {
    this.produced += count;
    if (this.produced > TOKEN_LIMIT) {
      refuse("limit", `includes and macros make more than ${TOKEN_LIMIT} tokens here; simplify them`, span);
    }
  }

  /** In the condition of an #if, `isDefined` answers the operator `defined`. */
  expand(lexemes: readonly Lexeme[], isDefined?: (name: string) => boolean, depth = 0): Lexeme[] {
    const pending: Pending = lexemes.toReversed();
    const result: Lexeme[] = [];
    for (let lexeme; (lexeme = this.take(pending));) {
      const macro = lexeme.painted ? undefined : this.macros.get(lexeme.text);
      if (isDefined && lexeme.text === "defined") {
        result.push({ ...lexeme, kind: "number", text: isDefined(this.testedName(pending, lexeme)) ? "1" : "0" });
      } else if (!macro || (macro.parameters && !this.opensCall(pending))) result.push(placed(lexeme));
      else this.replace(macro, lexeme, pending, (argument) => this.expandArgument(argument, depth + 1));
    }
    return result;
  }

  private expandArgument(argument: readonly Lexeme[], depth: number): Lexeme[] {
    if (argument.length === 0) return [];
    const { span } = argument[0];
    if (depth > NESTING_LIMIT) refuse("limit", `macros are nested more than ${NESTING_LIMIT} deep here`, span);
    this.charge(argument.length, span);
    return this.expand(argument, undefined, depth);
  }

  private replace(macro: Macro, name: Lexeme, pending: Pending, expand: (argument: Lexeme[]) => Lexeme[]): void {
    const { found, span } = macro.parameters ? this.collect(macro, name, pending) : { found: [], span: name.span };
    const ready: Lexeme[][] = [];
    const expanded = (index: number): Lexeme[] => {
      this.charge((ready[index] ??= expand(found[index])).length, span);
      return ready[index];
    };
    const replacement = substitute(macro, { span, arguments: found, expanded }, this.mode);
    this.charge(macro.body.length + 1, span);
    if (replacement.length > 0) replacement[0] = { ...replacement[0], space: name.space };
    else if (this.mode === "traditional") replacement.push({ ...name, kind: "symbol", text: "" }); // keeps the columns
    this.used.add(macro);
    this.active.add(macro);
    pending.push(macro);
    for (const lexeme of replacement.reverse()) pending.push(lexeme);
  }

  private take(pending: Pending): Lexeme | undefined {
    for (let next; (next = pending.pop());) {
      if ("body" in next) this.active.delete(next);
      else return this.active.has(this.macros.get(next.text)!) ? { ...next, painted: true } : next;
    }
    return undefined;
  }

  private opensCall(pending: Pending): boolean {
    const next = pending.findLast((item) => "text" in item && item.text !== NEWLINE);
    return !!next && "text" in next && next.text === "(";
  }

  private collect(macro: Macro, name: Lexeme, pending: Pending): { found: Lexeme[][]; span: Span } {
    const count = macro.parameters!.length;
    const found: Lexeme[][] = [[]];
    let last = name;
    for (let depth = 0; depth > 0 || last.text !== ")";) {
      const previous = last;
      last = this.take(pending) ?? refuse("syntax", `the arguments of ${macro.name} have no closing ')'`, name.span);
      if (last.text === NEWLINE || (last.text === "(" && ++depth === 1) || (last.text === ")" && --depth === 0))
        continue;
      if (last.text === "," && depth === 1 && !(macro.variadic && found.length === count)) found.push([]);
      else found[found.length - 1].push(previous.text === NEWLINE ? { ...last, space: " " } : last);
    }
    if (count === 0 && found.length === 1 && found[0].length === 0) found.pop();
    if (macro.variadic && found.length === count - 1) found.push([]);
    const span = joinSpans(name.span, last.span);
    if (found.length !== count) {
      refuse("syntax", `the macro ${macro.name} takes ${count} argument(s) but is given ${found.length}`, span);
    }
    return { found, span };
  }

  private testedName(pending: Pending, operator: Lexeme): string {
    const first = this.take(pending);
    const name = first?.text === "(" ? this.take(pending) : first;
    if (name?.kind === "name" && (name === first || this.take(pending)?.text === ")")) return name.text;
    return refuse("syntax", "'defined' takes the name of a macro", operator.span);
  }
}

/** Answers the two names whose value is their place. */
function placed(lexeme: Lexeme): Lexeme {
  if (lexeme.text === "__LINE__") return { ...lexeme, kind: "number", text: String(lexeme.span.line) };
  return lexeme.text === "__FILE__" ? { ...lexeme, kind: "string", text: JSON.stringify(lexeme.span.file) } : lexeme;
}
