import { refuse, type Diagnostic, type Span } from "../../ir/diagnostic.ts";
import { constant } from "../../ir/expression.ts";
import { isNull, not } from "../../ir/unit-builders.ts";
import type { Action, Axis, Term, View } from "../../ir/unit.ts";
import type { Cursor } from "../syntax/cursor.ts";
import type { Token } from "../syntax/token.ts";
import { bound, countOf, lastOf } from "../terms.ts";
import { align, compose, distribute, valueOf, type Extents } from "./axes.ts";
import { parseDirective, startsMapping, startsRemapping, type Fact, type FactOf } from "./directive.ts";

/** What a front end knows of the names in one scope. */
export interface Host {
  /** The lower bound of a template that is given only an extent. */
  readonly origin: 0 | 1;
  /** The value of an integer constant or variable. */
  readonly integer: (name: Token) => Term;
  /** An array seen in its declared dimensions, or undefined for a scalar. Refuses a name that is not declared. */
  array(name: Token): { readonly view: View; readonly rank: number } | undefined;
}

interface Placement {
  readonly template: readonly Axis[];
  readonly onto?: readonly Term[];
  /** The arrays along the chain of ALIGN, whose bounds it depends on. */
  readonly through: readonly View[];
  readonly chain: readonly Fact[];
}

/** The compiler proves or disproves these for itself, or has no need of them. */
const ADVICE = ["independent", "new", "reduction", "sequence", "nosequence", "no", "pure"];

/** The HPF directives of one scope. */
export class Directives {
  private readonly shapes = new Map<string, FactOf<"processors" | "template">>();
  private readonly mappings = new Map<string, FactOf<"align" | "distribute">>();
  /** The latest REALIGN or REDISTRIBUTE of each name, in the order of the text. */
  private readonly remappings = new Map<string, FactOf<"align" | "distribute">>();
  private readonly host: Host;
  private readonly outer: () => readonly Directives[];

  /** `outer` gives the scopes whose templates, processors and arrays this one can name. */
  constructor(host: Host, outer: () => readonly Directives[] = () => []) {
    this.host = host;
    this.outer = outer;
  }

  /** Reads what follows `!HPF$` or `#pragma hpf`, unless it is for `remap`. Returns a note if it is passed over. */
  read(cursor: Cursor): Diagnostic | undefined {
    const { text, span } = cursor.peek();
    const word = text.toLowerCase();
    if (ADVICE.includes(word) || cursor.done || startsRemapping(cursor)) return undefined;
    if (!startsMapping(cursor)) {
      const message = `the directive ${text.toUpperCase()} is not known, and is passed over`;
      return { severity: "note", code: "directive", message, span };
    }
    for (const fact of parseDirective(cursor)) {
      const isMapping = fact.kind === "align" || fact.kind === "distribute";
      const earlier = (isMapping ? this.mappings : this.shapes).get(fact.name.text);
      if (earlier) {
        refuse("directive", `line ${earlier.span.line} already has a directive for ${fact.name.text}`, fact.name.span);
      }
      if (fact.kind === "align" || fact.kind === "distribute") this.mappings.set(fact.name.text, fact);
      else this.shapes.set(fact.name.text, fact);
    }
    return undefined;
  }

  /** The variables that are aligned or distributed here. */
  get mapped(): Token[] {
    return [...new Map([...this.remappings, ...this.mappings]).values()]
      .map(({ name }) => name)
      .filter(({ text }) => !this.shapeOf(text));
  }

  /** Declares the first arrangement of processors that has a shape. */
  processors(): Action[] {
    const first = [...this.shapes.values()].find(({ kind, shape }) => kind === "processors" && shape);
    return first ? [{ kind: "processors", shape: this.gridOf(first), span: first.span }] : [];
  }

  /** What to do once the named array is allocated. */
  map(name: string): Action[] {
    const fact = this.mappingOf(name)?.fact;
    const placement = fact && this.place(fact.name, []);
    return placement ? mapping(placement, fact.span, false) : [];
  }

  /** Reads a REALIGN or a REDISTRIBUTE, and moves the arrays that it names and those aligned with them. */
  remap(cursor: Cursor): Action[] {
    const facts = parseDirective(cursor).filter(
      (fact): fact is FactOf<"align" | "distribute"> => fact.kind === "align" || fact.kind === "distribute",
    );
    for (const fact of facts) this.remappings.set(fact.name.text, fact);
    const candidates = new Map(
      [...this.visible().flatMap(({ mapped }) => mapped), ...facts.map(({ name }) => name)].map((name) => [
        name.text,
        name,
      ]),
    );
    return [...candidates.values()].flatMap((name) => {
      const placement = this.place(name, []);
      const cause = facts.find((fact) => placement?.chain.includes(fact));
      return placement && cause && !this.shapeOf(name.text) ? mapping(placement, cause.span, true) : [];
    });
  }

  private mappingOf(name: string): { owner: Directives; fact: FactOf<"align" | "distribute"> } | undefined {
    const owner = this.visible().find(({ mappings, remappings }) => mappings.has(name) || remappings.has(name));
    const fact = owner?.remappings.get(name) ?? owner?.mappings.get(name);
    return owner && fact && { owner, fact };
  }

  private visible(): Directives[] {
    return [...new Set([this, ...this.outer().flatMap((directives) => directives.visible())])];
  }

  private shapeOf(name: string): { owner: Directives; fact: FactOf<"processors" | "template"> } | undefined {
    const owner = this.visible().find(({ shapes }) => shapes.has(name));
    const fact = owner?.shapes.get(name);
    return owner && fact && { owner, fact };
  }

  /** Undefined where the chain ends in something that is not distributed, or in a scalar. */
  private place(name: Token, chain: readonly Fact[]): Placement | undefined {
    const { owner, fact } = this.mappingOf(name.text) ?? {};
    if (!owner || !fact) return undefined;
    if (chain.includes(fact)) refuse("directive", `${name.text} is aligned with itself`, name.span);
    const own = owner.extentsOf(name);
    if (!own) return undefined;
    const views = own.view ? [own.view] : [];
    if (fact.kind === "distribute")
      return {
        ...distribute(fact, own.extents, owner.ontoOf(fact), owner.host.integer),
        through: views,
        chain: [...chain, fact],
      };
    const target = owner.extentsOf(fact.target);
    const alignments = target ? align(fact, own.extents, target.extents, owner.host.integer) : [];
    const placement = this.place(fact.target, [...chain, fact]);
    if (!placement) return undefined;
    const template = placement.template.map((axis) => ({ ...axis, alignment: compose(axis.alignment, alignments) }));
    return { ...placement, template, through: [...views, ...placement.through] };
  }

  protected ontoOf(fact: FactOf<"distribute">): Term[] | undefined {
    const arrangement = fact.onto && this.shapeOf(fact.onto.text);
    if (fact.onto && arrangement?.fact.kind !== "processors") {
      refuse("directive", `no PROCESSORS directive declares ${fact.onto.text}`, fact.onto.span);
    }
    return arrangement?.fact.shape && arrangement.owner.gridOf(arrangement.fact);
  }

  protected extentsOf(name: Token): { extents: Extents; view?: View } | undefined {
    const template = this.shapeOf(name.text);
    if (template) return { extents: template.owner.declaredExtents(template.fact) };
    const array = this.host.array(name);
    if (!array) return undefined;
    const extents = Array.from({ length: array.rank }, (_, dimension) => {
      const lower = bound("lower", array.view, dimension, name.span);
      return { lower, upper: lastOf(lower, bound("extent", array.view, dimension, name.span)) };
    });
    return { extents, view: array.view };
  }

  private declaredExtents({ shape = [], span }: FactOf<"processors" | "template">): Extents {
    const origin = constant(this.host.origin);
    return shape.map((entry) => {
      if (entry.kind === "formula")
        return { lower: origin, upper: lastOf(origin, valueOf(entry.formula, this.host.integer)) };
      if (entry.kind === "star" || !entry.first || !entry.last) refuseShape(span);
      return { lower: valueOf(entry.first, this.host.integer), upper: valueOf(entry.last, this.host.integer) };
    });
  }

  private gridOf(fact: FactOf<"processors" | "template">): Term[] {
    return this.declaredExtents(fact).map(({ lower, upper }) => countOf(lower, upper));
  }
}

/** Gives an array its placement, provided that it and the arrays that it is aligned with are allocated. */
function mapping({ template, onto, through }: Placement, span: Span, moves: boolean): Action[] {
  return through.reduce<Action[]>(
    (body, view) => [{ kind: "if", condition: not(isNull(view, span)), body, otherwise: [], span }],
    [{ kind: "map", of: through[0], template, onto, span, moves }],
  );
}

function refuseShape(span: Span): never {
  refuse("directive", "each dimension of a template or of the processors needs its bounds", span);
}
