import { refuse } from "../../../ir/diagnostic.ts";
import type { Bounds } from "../../../ir/unit.ts";
import { ONE, partsOf } from "../../terms.ts";
import type { Expression, Name } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";

/** Of a declaration or an ALLOCATE. A star or a bare colon leaves the upper bound open. */
export function boundsOf(scope: Scope, dimensions: readonly Expression[]): Bounds[] {
  return dimensions.map((dimension) => {
    const { first, last } = dimension.kind === "range" ? dimension : { first: undefined, last: dimension };
    return {
      lower: first ? scope.index(first) : ONE,
      upper: last && last.kind !== "star" ? scope.index(last) : undefined,
    };
  });
}

export function explicitBounds(bounds: readonly Bounds[], { text, span }: Name): Required<Bounds>[] {
  return bounds.map(({ lower, upper }) => ({
    lower,
    upper: upper ?? refuse("type", `${text} needs an upper bound in each dimension`, span),
  }));
}

/** The others may change after the array is made, and are asked of the array itself. */
export function constantsAmong({ lower, upper }: Bounds): Partial<Bounds> {
  return { ...(lower.kind === "constant" && { lower }), ...(upper?.kind === "constant" && { upper }) };
}

/** Refuses bounds that read a variable which cannot have a value yet. */
export function requireKnownOnEntry(scope: Scope, { text, span }: Name, bounds: readonly Bounds[]): void {
  const isStatic = scope.build.frame === scope.build.setup || scope.unit.kind === "program";
  for (const term of bounds.flatMap(({ lower, upper = lower }) => [lower, upper].flatMap(partsOf))) {
    if (term.kind !== "scalar" || term.variable.temporary || scope.home !== scope) continue;
    if (!isStatic && !scope.frame.locals.includes(term.variable)) continue;
    const { name } = term.variable;
    refuse(
      "type",
      `${name} has no value where ${text} is declared; make ${name} a PARAMETER, or ${text} ALLOCATABLE`,
      span,
    );
  }
}
