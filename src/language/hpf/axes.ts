import { refuse } from "../../ir/diagnostic.ts";
import type { Axis, Bounds, Term } from "../../ir/unit.ts";
import type { Token } from "../syntax/token.ts";
import { cast, minus, numberOf, ONE, plus, times, ZERO } from "../terms.ts";
import type { Entry, FactOf } from "./directive.ts";
import { invariant, type Formula } from "./formula.ts";

export type Extents = readonly Required<Bounds>[];
type Alignment = Axis["alignment"];
type Integer = (name: Token) => Term;

export const valueOf = (formula: Formula, integer: Integer): Term =>
  formula((name) => invariant(cast(integer(name), "int32"))).offset;

export function distribute(
  fact: FactOf<"distribute">,
  extents: Extents,
  onto: readonly Term[] | undefined,
  integer: Integer,
): { template: Axis[]; onto?: readonly Term[] } {
  const formats =
    fact.formats ??
    extents.map((_, d) => ({ kind: d < (onto?.length ?? Infinity) ? "block" : "collapsed", size: undefined }) as const);
  requireRank(fact.name, extents.length, formats.length);
  const spread = formats.filter(({ kind }) => kind !== "collapsed").length;
  if (fact.onto && onto && spread > 0) requireRank(fact.onto, onto.length, spread);
  const template = extents.map((bounds, dimension): Axis => {
    const { kind, size } = formats[dimension];
    const alignment = { kind: "subscript", dimension, scale: ONE, offset: ZERO } as const;
    const elements = size && valueOf(size, integer);
    if (elements && (numberOf(elements) ?? 1) < 1) refuse("directive", "a block size must be at least 1", fact.span);
    return { ...bounds, format: { kind, size: elements }, alignment };
  });
  return { template, onto: spread > 0 ? onto : undefined };
}

/** Where an element lies along each dimension of the target. */
export function align(fact: FactOf<"align">, extents: Extents, target: Extents, integer: Integer): Alignment[] {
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
      const first = entry.first ? valueOf(entry.first, integer) : target[axis].lower;
      const scale = entry.step ? valueOf(entry.step, integer) : ONE;
      return { kind: "subscript", dimension, scale, offset: minus(first, times(scale, extents[dimension].lower)) };
    }
    const { dimension, scale, offset } = entry.formula((name) =>
      indices.includes(name.text)
        ? { dimension: indices.indexOf(name.text), scale: ONE, offset: ZERO }
        : invariant(cast(integer(name), "int32")),
    );
    return dimension === undefined
      ? { kind: "fixed", position: offset }
      : { kind: "subscript", dimension, scale, offset };
  });
}

/** Follows an axis from a target's dimension back to the array that is aligned with the target. */
export function compose(outer: Alignment, alignments: readonly Alignment[]): Alignment {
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
