import type { Refusal } from "../../../ir/diagnostic.ts";
import type { ScalarRead } from "../../../ir/program.ts";
import type { Access, Bounds, Handle, Term } from "../../../ir/unit.ts";
import type { ValueType } from "../../../ir/value.ts";
import type { Expression, Name, TypeSyntax } from "../syntax/tree.ts";
import type { Operand } from "./operand.ts";
import type { Scope } from "./scope.ts";

export interface Type {
  readonly type: ValueType;
  /** A character type's, unless it is assumed or deferred. */
  readonly length?: Term;
}

interface Declared extends Type {
  readonly attributes?: ReadonlySet<string>;
  /** What a component holds when its variable is made. */
  readonly defaultValue?: () => Operand;
}

export interface ScalarSymbol extends Declared {
  readonly kind: "scalar";
  /** An element where the scalar shares storage with an array or is a pointer. */
  readonly place: ScalarRead | Access;
}

export interface ArraySymbol extends Declared {
  readonly kind: "array";
  readonly handle: Handle;
  readonly rank: number;
  /** Those that are constants. */
  readonly bounds: readonly Partial<Bounds>[];
  readonly assumedSize?: boolean;
  /** A PARAMETER's, in storage order. */
  readonly values?: readonly Term[];
  /** For a component: how many of the dimensions belong to the variable, and to each component on the way. */
  readonly ranks?: readonly number[];
  /** Where it is declared. */
  readonly scope?: Scope;
}

export interface StatementFunction extends Type {
  readonly kind: "statementFunction";
  readonly dummies: readonly Name[];
  readonly value: Expression;
}

/** A component of intrinsic type, however deep it lies in a derived type. */
export interface Leaf {
  readonly path: string;
  readonly type: TypeSyntax;
  readonly attributes: readonly string[];
  readonly dimensions: readonly Expression[];
  readonly ranks: readonly number[];
  /** Its default. */
  readonly value?: () => Operand;
}

export interface RecordSymbol {
  readonly kind: "record";
  readonly type?: string;
  readonly attributes: ReadonlySet<string>;
  readonly parts: readonly { readonly leaf: Leaf; readonly meaning: Meaning }[];
}

/** What a name stands for. */
export type Meaning =
  | ScalarSymbol
  | ArraySymbol
  | StatementFunction
  | RecordSymbol
  | { readonly kind: "type"; readonly leaves: readonly Leaf[] }
  /** A scalar that cannot be assigned: a PARAMETER, or an index or argument that is substituted. */
  | { readonly kind: "value"; readonly term: Term }
  /** With neither a definition nor the handle of a dummy, it is external and found by name. */
  | {
      readonly kind: "procedure";
      readonly definition?: Scope;
      readonly handle?: Handle;
      readonly signature?: Scope;
      readonly type?: ValueType;
    }
  | { readonly kind: "generic"; readonly specifics: readonly Name[]; readonly scope: Scope }
  | { readonly kind: "intrinsic" }
  /** Its declaration was refused, and so is each use. */
  | { readonly kind: "refused"; readonly refusal: Refusal };

export const has = (symbol: Pick<Declared, "attributes">, attribute: string): boolean =>
  symbol.attributes?.has(attribute) ?? false;

export const isDynamic = (symbol: Declared): boolean => has(symbol, "allocatable") || has(symbol, "pointer");
