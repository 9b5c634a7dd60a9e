import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Alignment, Expression, Mapping } from "../../../ir/program.ts";
import type { Action, Axis, Term } from "../../../ir/unit.ts";
import { numberOf } from "../fold.ts";

export function fixedNumber(value: Expression, span: Span): number {
  return (
    numberOf(value) ??
    refuse("directive", "this directive needs a number that only a run can tell; use a constant", span)
  );
}

/** `shifts` are what the directive's subscripts are ahead of the array's own, where it names a dummy argument. */
export function mappingOf(
  { template, onto, span }: Extract<Action, { kind: "map" }>,
  shifts: readonly number[],
  number: (term: Term) => number,
): Mapping {
  const align = (alignment: Axis["alignment"]): Alignment => {
    if (alignment.kind === "replicated") return alignment;
    if (alignment.kind === "fixed") return { kind: "fixed", position: number(alignment.position) };
    const { dimension } = alignment;
    const scale = number(alignment.scale);
    return { kind: "subscript", dimension, scale, offset: number(alignment.offset) + scale * shifts[dimension] };
  };
  return {
    template: template.map(({ lower, upper, format: { kind, size }, alignment }) => ({
      lower: number(lower),
      upper: number(upper),
      format: size ? { kind, size: number(size) } : { kind },
      alignment: align(alignment),
    })),
    ...(onto && { onto: onto.map(number) }),
    span,
  };
}
