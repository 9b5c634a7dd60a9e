import type { Span } from "../../../ir/diagnostic.ts";
import type { Slot, Term, View } from "../../../ir/unit.ts";
import type { NumberType, PointerType, Type } from "../types.ts";

/** Where one cell of an object lies. A struct has a cell for each field, so it lies in as many places. */
export type Part =
  | { readonly kind: "slot"; readonly slot: Slot }
  /** At the start of a view. */
  | { readonly kind: "view"; readonly view: View }
  /** With a subscript missing for each dimension of the object itself. */
  | { readonly kind: "element"; readonly of: View; readonly subscripts: readonly Term[] }
  /** In the run-time library, which knows it by a number. */
  | { readonly kind: "held"; readonly address: Term };

/** An object or a function, not yet read. */
export interface Place {
  readonly kind: "place";
  readonly type: Type;
  readonly parts: readonly Part[];
  readonly span: Span;
}

export interface Numeric {
  readonly kind: "number";
  readonly type: NumberType;
  /** The result of a comparison stays a bool until it is used as an int. */
  readonly term: Term;
}

/** Holds the parts of what it points to, which lets `*(*(a + i) + j)` become one access with two subscripts. */
export interface Pointer {
  readonly kind: "pointer";
  readonly type: PointerType;
  readonly parts: readonly Part[];
}

/** What malloc returns. The storage is made once a conversion shows what it will hold. */
export interface Fresh {
  readonly kind: "fresh";
  readonly type: PointerType;
  readonly bytes: Term;
  readonly zeroed: boolean;
}

export interface Nothing {
  readonly kind: "nothing";
  readonly type: Type;
}

export const NOTHING: Nothing = { kind: "nothing", type: { kind: "void" } };

/** The only place among values is that of a struct. */
export type Operand = Place | Numeric | Pointer | Fresh | Nothing;

export const numeric = (term: Term): Numeric => ({
  kind: "number",
  type: { kind: "number", type: term.type === "bool" ? "int32" : term.type },
  term,
});

export const target = ({ type, parts }: Pointer, span: Span): Place => ({ kind: "place", type: type.to, parts, span });
