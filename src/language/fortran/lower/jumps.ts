import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Label } from "../../../ir/program.ts";
import type { Construct, Name, Statement } from "../syntax/tree.ts";
import { nodesIn } from "../syntax/walk.ts";
import type { Builder } from "./builder.ts";

/** A label that is placed only if something jumps to it. */
export class Landing {
  private label?: Label;
  private readonly name: string;

  constructor(name: string) {
    this.name = name;
  }

  jump(build: Builder): void {
    build.emit({ kind: "goto", label: (this.label ??= { name: this.name }) });
  }

  place(build: Builder): void {
    if (this.label) build.emit({ kind: "label", label: this.label });
  }
}

interface Enclosing {
  readonly construct: Construct;
  readonly exit: Landing;
  readonly cycle: Landing;
}

/** Where the statements of one body can jump to. */
export class Jumps {
  private readonly labels = new Map<number, Label>();
  private readonly placed = new Set<number>();
  private readonly outer?: Jumps;
  private readonly enclosing?: Enclosing;
  private readonly body: readonly Statement[];

  constructor(body: readonly Statement[], outer?: Jumps, enclosing?: Enclosing) {
    [this.body, this.outer, this.enclosing] = [body, outer, enclosing];
    for (const statement of body)
      if (statement.kind === "label") this.labels.set(statement.label, { name: String(statement.label) });
  }

  label(number: number, span: Span): Label {
    const label = this.labels.get(number) ?? this.outer?.label(number, span);
    if (label) return label;
    if (nodesIn(this.body).some((node) => node.kind === "label" && node.label === number)) {
      refuse(
        "unsupported",
        `a jump into the DO or IF round the label ${number} is not supported; jump to its start`,
        span,
      );
    }
    return refuse("undeclared", `no statement has the label ${number}`, span);
  }

  place(build: Builder, number: number): void {
    if (this.placed.has(number)) refuse("syntax", `two statements have the label ${number}`, build.span);
    this.placed.add(number);
    build.emit({ kind: "label", label: this.label(number, build.span) });
  }

  /** Where an EXIT or a CYCLE goes. */
  landing(kind: "exit" | "cycle", name: Name | undefined, span: Span): Landing {
    const construct = this.enclosing?.construct;
    const fits = name
      ? construct?.name === name.text && (kind === "exit" || construct.kind === "do")
      : construct?.kind === "do";
    if (this.enclosing && fits) return this.enclosing[kind];
    const what = name ? `a construct named ${name.text}` : "a DO loop";
    return (
      this.outer?.landing(kind, name, span) ??
      refuse("syntax", `this ${kind.toUpperCase()} is not inside ${what}`, span)
    );
  }
}
