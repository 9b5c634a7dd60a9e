import { refuse, Refusal, type Diagnostic, type SourceFile, type Span } from "../../ir/diagnostic.ts";
import { conditionValue } from "./condition.ts";
import { Expander } from "./expander.ts";
import { lex, lexAt, NEWLINE, spell, type Lexeme, type Mode } from "./lexer.ts";
import { readMacro, type Macro } from "./macro.ts";

const INCLUDE_LIMIT = 64;

export interface Dialect {
  readonly mode: Mode;
  /** Directives that are read before the file. */
  readonly predefined: string;
  /** The text of the headers that need no file. */
  readonly headers: ReadonlyMap<string, string>;
}

/** An #if whose #endif is still to come. */
interface Group {
  readonly span: Span;
  /** `seeking` has taken no branch yet, and `done` will take no further one. */
  state: "taking" | "seeking" | "done";
  afterElse?: boolean;
}

/** Carries out the directives of one file and those that it includes. */
export class Directives {
  /** With the ends of lines. A #pragma is a `pragma` lexeme, then its words, then the end of its line. */
  readonly output: Lexeme[] = [];
  readonly notes: Diagnostic[] = [];
  /** The names that a condition asked about. */
  readonly tested = new Set<string>();
  /** What the user's own files define. */
  readonly defined: Macro[] = [];
  readonly included = new Set<SourceFile>();
  readonly expander: Expander;
  private readonly dialect: Dialect;
  private readonly files: readonly SourceFile[];
  private readonly overrides: ReadonlyMap<string, string>;
  private readonly onlyOnce = new Set<string>();
  private readonly lexed = new Map<SourceFile, Lexeme[][]>();
  private waiting: Lexeme[] = [];
  private depth = 0;
  private builtIn = false;

  /** An override replaces the body of each #define of its name. */
  constructor(dialect: Dialect, files: readonly SourceFile[], overrides: ReadonlyMap<string, string>) {
    this.dialect = dialect;
    this.files = files;
    this.overrides = overrides;
    this.expander = new Expander(dialect.mode);
  }

  /** `early` are the overrides that are defined from the start, as by a compiler's -D. */
  run(file: SourceFile, early: readonly string[]): void {
    const start = { file: file.name, line: 1, column: 1, endLine: 1, endColumn: 1 };
    this.readBuiltIn(this.dialect.predefined, start);
    for (const name of early) this.define({ name, span: start, body: [] });
    this.readFile(file);
  }

  private readFile(file: SourceFile): void {
    if (!this.lexed.has(file)) this.lexed.set(file, lex(file, this.dialect.mode));
    if (!this.onlyOnce.has(file.name)) this.read(this.lexed.get(file)!);
  }

  /** There is no text to show for a built-in header, so all of it stands at its #include. */
  private readBuiltIn(text: string, span: Span): void {
    const outer = this.builtIn;
    this.builtIn = true;
    this.read(lex({ name: span.file, text }, "c").map((line) => line.map((lexeme) => ({ ...lexeme, span }))));
    this.builtIn = outer;
  }

  private read(lines: readonly Lexeme[][]): void {
    const groups: Group[] = [];
    for (const line of lines) {
      this.expander.charge(line.length, line[0].span);
      const skipping = groups.length > 0 && groups[groups.length - 1].state !== "taking";
      if (line[0].text !== "#" || (this.dialect.mode === "traditional" && line[0].space)) {
        if (!skipping) for (const lexeme of line) this.waiting.push(lexeme);
      } else if (!this.branch(line[1], line.slice(2, -1), groups, skipping) && !skipping) {
        this.flush();
        this.obey(line[1], line.slice(2, -1), line[line.length - 1]);
      }
    }
    if (groups.length > 0) refuse("syntax", "this #if has no #endif", groups[groups.length - 1].span);
    this.flush();
  }

  private flush(): void {
    for (const lexeme of this.expander.expand(this.waiting)) this.output.push(lexeme);
    this.waiting = [];
  }

  /** Whether the directive is one of the #if family. */
  private branch({ text, span }: Lexeme, rest: Lexeme[], groups: Group[], skipping: boolean): boolean {
    const [, later, test] = /^(el)?(if|ifdef|ifndef)$/.exec(text) ?? [];
    const decide = (): Group["state"] => (!test || this.holds(test, rest, span) ? "taking" : "seeking");
    if (!test && text !== "else" && text !== "endif") return false;
    if (test && !later) groups.push({ span, state: skipping ? "done" : decide() });
    else {
      const group = groups.at(-1) ?? refuse("syntax", `this #${text} has no #if`, span);
      if (text === "endif") groups.pop();
      else if (group.afterElse) refuse("syntax", `this #${text} comes after the #else`, span);
      else Object.assign(group, { state: group.state === "seeking" ? decide() : "done", afterElse: !test });
    }
    return true;
  }

  private holds(test: string, rest: Lexeme[], span: Span): boolean {
    const isDefined = (name: string): boolean => {
      this.tested.add(name);
      return this.expander.macros.has(name);
    };
    if (test !== "if") return isDefined(nameIn(rest, test, span)) === (test === "ifdef");
    const expanded = this.expander.expand(rest, isDefined).filter(({ text }) => text !== "");
    for (const { kind, text } of [...rest, ...expanded]) if (kind === "name") this.tested.add(text);
    return conditionValue(expanded, span) !== 0n;
  }

  private obey(directive: Lexeme, rest: Lexeme[], end: Lexeme): void {
    const { kind, text, span } = directive;
    if (text === "define") {
      const macro = this.define(readMacro(rest, span));
      if (!this.builtIn) this.defined.push(macro);
    } else if (text === "undef") this.expander.macros.delete(nameIn(rest, text, span));
    else if (text === "include") this.include(rest, span);
    else if (text === "error") this.fail(spell(rest).trim(), span);
    else if (text === "warning")
      this.notes.push({ severity: "note", code: "directive", message: spell(rest).trim(), span });
    else if (text === "pragma" && rest[0]?.text === "once") this.onlyOnce.add(span.file);
    else if (text === "pragma" && rest[0]?.text === "push_macro") {
      refuse("unsupported", "push_macro is not supported; use #undef and #define", span);
    } else if (text === "pragma") {
      this.output.push({ ...directive, kind: "pragma", text: "#pragma", space: "" }, ...rest.slice(0, 1));
      this.waiting = [...rest.slice(1), end];
      this.flush();
    } else if (kind !== "number" && ![NEWLINE, "line", "ident"].includes(text)) {
      refuse("syntax", `#${text} is not a preprocessor directive`, span);
    }
  }

  private fail(reason: string, span: Span): never {
    return this.builtIn ? refuse("unsupported", reason, span) : refuse("directive", `#error ${reason}`, span);
  }

  private define(macro: Macro): Macro {
    const override = macro.parameters ? undefined : this.overrides.get(macro.name);
    const final = override === undefined ? macro : { ...macro, body: lexAt(override, this.dialect.mode, macro.span) };
    this.expander.macros.set(macro.name, final);
    return final;
  }

  private include(rest: Lexeme[], directive: Span): void {
    const written = spell(rest[0]?.kind === "name" ? this.expander.expand(rest) : rest);
    const [, system, own] = /^\s*(?:<([^>]+)>|["']([^"']+)["'])/.exec(written) ?? [];
    const name = system ?? own ?? refuse("syntax", '#include takes "a name" or <a name>', directive);
    const span = { ...rest[0].span, endColumn: rest[rest.length - 1].span.endColumn };
    const header = this.dialect.headers.get(name);
    const file = header !== undefined && (system || this.builtIn) ? undefined : companion(name, this.files);
    if (++this.depth > INCLUDE_LIMIT) {
      refuse("limit", `includes nest more than ${INCLUDE_LIMIT} deep; does ${name} include itself?`, span);
    }
    if (file && file.name !== span.file) this.included.add(file);
    if (file) this.readFile(file);
    else if (header === undefined) askFor(name, span);
    else if (!this.onlyOnce.has(`<${name}>`)) {
      this.onlyOnce.add(`<${name}>`);
      this.readBuiltIn(header, span);
    }
    this.depth--;
  }
}

function askFor(missingFile: string, span: Span): never {
  const message = `${missingFile} is missing; add it to the program's files`;
  throw new Refusal([{ severity: "error", code: "missing-file", message, span, missingFile }]);
}

const nameIn = (rest: Lexeme[], directive: string, span: Span): string =>
  rest[0]?.kind === "name" ? rest[0].text : refuse("syntax", `#${directive} takes the name of a macro`, span);

/** Files come without their folders from a drop, and in any case from Windows. */
function companion(name: string, files: readonly SourceFile[]): SourceFile | undefined {
  const base = (path: string): string => path.replace(/^.*[\\/]/, "");
  return (
    files.find((file) => `/${file.name}`.endsWith(`/${name}`)) ??
    files.find((file) => base(file.name) === base(name)) ??
    files.find((file) => base(file.name).toLowerCase() === base(name).toLowerCase())
  );
}
