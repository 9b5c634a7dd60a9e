import { refuse, type Diagnostic, type Span } from "../../ir/diagnostic.ts";
import { constant } from "../../ir/expression.ts";
import { isNull, not } from "../../ir/unit-builders.ts";
import type { Action, Axis, Bounds, Term, View } from "../../ir/unit.ts";
import type { Cursor } from "../syntax/cursor.ts";
import type { Token } from "../syntax/token.ts";
import { bound, cast, countOf, lastOf, minus, ONE, plus, times, ZERO } from "../terms.ts";
import { parseDirective, startsMapping, type Entry, type Fact } from "./directive.ts";
import { invariant, type Formula } from "./formula.ts";

/** What a front end knows of the names in one scope. */
export interface Host {
  /** The lower bound of a template that is given only an extent. */
  readonly origin: 0 | 1;
  /** The value of an integer constant or variable. */
  integer(name: Token): Term;
  /** An array seen in its declared dimensions, or undefined for a scalar. Refuses a name that is not declared. */
  array(name: Token): { readonly view: View; readonly rank: number } | undefined;
}

type Extents = readonly Required<Bounds>[];
type Alignment = Axis["alignment"];
type FactOf<Kind> = Fact & { readonly kind: Kind };

interface Placement {
  readonly template: readonly Axis[];
  readonly onto?: readonly Term[];
  /** The arrays along the chain of ALIGN, whose bounds it depends on. */
  readonly through: readonly View[];
}

/** The compiler proves or disproves these for itself, or has no need of them. */
const ADVICE = ["independent", "new", "reduction", "sequence", "nosequence", "no", "pure"];

/** The HPF directives of one scope. */
export class Directives {
  private readonly shapes = new Map<string, FactOf<"processors" | "template">>();
  private readonly mappings = new Map<string, FactOf<"align" | "distribute">>();
  private readonly host: Host;
  private readonly outer: () => readonly Directives[];

  /** `outer` gives the scopes whose templates, processors and arrays this one can name. */
  constructor(host: Host, outer: () => readonly Directives[] = () => []) {
    this.host = host;
    this.outer = outer;
  }

  /** Reads what follows `!HPF$` or `#pragma hpf`. Returns a note if it is passed over. */
  read(cursor: Cursor): Diagnostic | undefined {
    const { text, span } = cursor.peek();
    const word = text.toLowerCase();
    if (ADVICE.includes(word) || cursor.done) return undefined;
    if (!startsMapping(cursor)) {
      const reason = /^re(align|distribute)$/.test(word) ? "an array keeps its first layout" : "it is not known";
      const message = `the directive ${text.toUpperCase()} is passed over: ${reason}`;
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
    return [...this.mappings.values()].map(({ name }) => name).filter(({ text }) => !this.shapeOf(text));
  }

  /** Declares the first arrangement of processors that has a shape. */
  processors(): Action[] {
    const first = [...this.shapes.values()].find(({ kind, shape }) => kind === "processors" && shape);
    return first ? [{ kind: "processors", shape: this.gridOf(first), span: first.span }] : [];
  }

  /** What to do once the named array is allocated. */
  map(name: string): Action[] {
    const owner = this.visible().find(({ mappings }) => mappings.has(name));
    const fact = owner?.mappings.get(name);
    const placement = fact && owner?.place(fact.name, []);
    if (!fact || !placement) return [];
    const { template, onto, through } = placement;
    const { span } = fact;
    const map: Action = { kind: "map", of: through[0], template, onto, span };
    return through.reduce<Action[]>(
      (body, view) => [{ kind: "if", condition: not(isNull(view, span)), body, otherwise: [], span }],
      [map],
    );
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
    const owner = this.visible().find(({ mappings }) => mappings.has(name.text));
    const fact = owner?.mappings.get(name.text);
    if (!owner || !fact) return undefined;
    if (chain.includes(fact)) refuse("directive", `${name.text} is aligned with itself`, name.span);
    const own = owner.extentsOf(name);
    if (!own) return undefined;
    const views = own.view ? [own.view] : [];
    if (fact.kind === "distribute") return { ...owner.distribute(fact, own.extents), through: views };
    const target = owner.extentsOf(fact.target);
    const alignments = target ? owner.align(fact, own.extents, target.extents) : [];
    const placement = owner.place(fact.target, [...chain, fact]);
    if (!placement) return undefined;
    const template = placement.template.map((axis) => ({ ...axis, alignment: compose(axis.alignment, alignments) }));
    return { template, onto: placement.onto, through: [...views, ...placement.through] };
  }

  private distribute(fact: FactOf<"distribute">, extents: Extents): Omit<Placement, "through"> {
    const arrangement = fact.onto && this.shapeOf(fact.onto.text);
    if (fact.onto && arrangement?.fact.kind !== "processors") {
      refuse("directive", `no PROCESSORS directive declares ${fact.onto.text}`, fact.onto.span);
    }
    const onto = arrangement?.fact.shape && arrangement.owner.gridOf(arrangement.fact);
    const formats =
      fact.formats ??
      extents.map(
        (_, d) => ({ kind: d < (onto?.length ?? Infinity) ? "block" : "collapsed", size: undefined }) as const,
      );
    requireRank(fact.name, extents.length, formats.length);
    const spread = formats.filter(({ kind }) => kind !== "collapsed").length;
    if (fact.onto && onto && spread > 0) requireRank(fact.onto, onto.length, spread);
    const template = extents.map((bounds, dimension): Axis => {
      const { kind, size } = formats[dimension];
      const alignment = { kind: "subscript", dimension, scale: ONE, offset: ZERO } as const;
      return { ...bounds, format: { kind, size: size && this.valueOf(size) }, alignment };
    });
    return { template, onto: spread > 0 ? onto : undefined };
  }

  /** Where an element lies along each dimension of the target. */
  private align(fact: FactOf<"align">, extents: Extents, target: Extents): Alignment[] {
    const colon: Entry = { kind: "triplet" };
    const [source, subscripts] = [fact.source ?? extents.map(() => colon), fact.subscripts ?? target.map(() => colon)];
    requireRank(fact.name, extents.length, source.length);
    requireRank(fact.target, target.length, subscripts.length);
    const colons = source.flatMap(({ kind }, dimension) => (kind === "triplet" ? [dimension] : []));
    if (colons.length !== subscripts.filter(({ kind }) => kind === "triplet").length) {
      refuse("directive", `the dimensions of ${fact.name.text} and ${fact.target.text} do not pair off`, fact.span);
    }
    const indices = source.map((entry) => (entry.kind === "formula" ? entry.name : undefined));
    return subscripts.map((entry, axis): Alignment => {
      if (entry.kind === "star") return { kind: "replicated" };
      if (entry.kind === "triplet") {
        const [dimension] = colons.splice(0, 1);
        const first = entry.first ? this.valueOf(entry.first) : target[axis].lower;
        const scale = entry.step ? this.valueOf(entry.step) : ONE;
        return { kind: "subscript", dimension, scale, offset: minus(first, times(scale, extents[dimension].lower)) };
      }
      const { dimension, scale, offset } = entry.formula((name) =>
        indices.includes(name.text)
          ? { dimension: indices.indexOf(name.text), scale: ONE, offset: ZERO }
          : invariant(cast(this.host.integer(name), "int32")),
      );
      return dimension === undefined
        ? { kind: "fixed", position: offset }
        : { kind: "subscript", dimension, scale, offset };
    });
  }

  private extentsOf(name: Token): { extents: Extents; view?: View } | undefined {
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
      if (entry.kind === "formula") return { lower: origin, upper: lastOf(origin, this.valueOf(entry.formula)) };
      if (entry.kind === "star" || !entry.first || !entry.last) refuseShape(span);
      return { lower: this.valueOf(entry.first), upper: this.valueOf(entry.last) };
    });
  }

  private gridOf(fact: FactOf<"processors" | "template">): Term[] {
    return this.declaredExtents(fact).map(({ lower, upper }) => countOf(lower, upper));
  }

  private valueOf(formula: Formula): Term {
    return formula((name) => invariant(cast(this.host.integer(name), "int32"))).offset;
  }
}

/** Follows an axis from a target's dimension back to the array that is aligned with the target. */
function compose(outer: Alignment, alignments: readonly Alignment[]): Alignment {
  if (outer.kind !== "subscript") return outer;
  const inner = alignments[outer.dimension];
  const along = (position: Term): Term => plus(times(outer.scale, position), outer.offset);
  if (inner.kind === "subscript")
    return { ...inner, scale: times(outer.scale, inner.scale), offset: along(inner.offset) };
  return inner.kind === "fixed" ? { kind: "fixed", position: along(inner.position) } : inner;
}

function requireRank({ text, span }: Token, rank: number, given: number): void {
  if (rank === given) return;
  refuse("directive", `${text} has ${rank} dimension${rank === 1 ? "" : "s"}, but this directive uses ${given}`, span);
}

function refuseShape(span: Span): never {
  refuse("directive", "each dimension of a template or of the processors needs its bounds", span);
}
