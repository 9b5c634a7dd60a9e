import type { Span } from "../../ir/diagnostic.ts";
import type { Constant } from "../../ir/program.ts";
import type { Token } from "../syntax/token.ts";
import type { Scope } from "./parse/scope.ts";
import type { FunctionType, Type } from "./types.ts";

/** What a name stands for. All the declarations of one external name, in every file, share one entity. */
export type Entity =
  | Variable
  | Function
  | { readonly kind: "typedef"; readonly type: Type }
  /** So many places after the last enumerator that was given a value. */
  | { readonly kind: "enumerator"; readonly after?: Expression; readonly places: number };

export interface Variable {
  readonly kind: "variable";
  readonly name: string;
  span: Span;
  type: Type;
  /** `extern` lasts until a definition is found. A `free` name has no declaration, but is given a value. */
  storage: "automatic" | "static" | "extern" | "free" | "undeclared";
  initializer?: Initializer;
  /** The type of a parameter as it was written, before an array became a pointer. */
  written?: Type;
}

export interface Function {
  readonly kind: "function";
  readonly name: string;
  span: Span;
  type: FunctionType;
  definition?: Definition;
  referenced?: boolean;
}

export interface Definition {
  readonly parameters: readonly Variable[];
  readonly body: readonly Statement[];
  readonly directives: readonly Directive[];
  /** From a built-in header, and so giving way to a definition of the program's own. */
  readonly weak?: boolean;
}

/** What follows `#pragma hpf`. */
export interface Directive {
  readonly tokens: readonly Token[];
  readonly scope: Scope;
  readonly span: Span;
}

export type Initializer = Expression | { readonly kind: "list"; readonly items: readonly Item[]; readonly span: Span };

export interface Item {
  /** A field's name or an index. */
  readonly designators: readonly (string | Expression)[];
  readonly value: Initializer;
}

export type Expression = { readonly span: Span } & (
  | { readonly kind: "number"; readonly value: Constant }
  | { readonly kind: "string"; readonly bytes: readonly number[] }
  | { readonly kind: "name"; readonly entity: Exclude<Entity, { kind: "typedef" }> }
  | { readonly kind: "prefix" | "postfix"; readonly operator: string; readonly operand: Expression }
  /** Assignments and the comma too, and a subscript as the operator `[`. */
  | { readonly kind: "infix"; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: "conditional"; readonly condition: Expression; readonly yes: Expression; readonly no: Expression }
  | { readonly kind: "call"; readonly callee: Expression; readonly arguments: readonly Expression[] }
  | { readonly kind: "member"; readonly of: Expression; readonly name: Token }
  | { readonly kind: "cast"; readonly type: Type; readonly operand: Expression }
  | { readonly kind: "sizeof"; readonly type: Type }
  /** A compound literal. */
  | { readonly kind: "object"; readonly variable: Variable }
  /** GNU's `({ … })`, whose value is that of its last statement. */
  | { readonly kind: "statements"; readonly body: readonly Statement[] }
);

export type ExpressionOf<Kind> = Expression & { readonly kind: Kind };

export type Statement = { readonly span: Span } & (
  | { readonly kind: "expression"; readonly expression: Expression }
  | { readonly kind: "variable"; readonly variable: Variable }
  /** Fixes the lengths of its arrays. */
  | { readonly kind: "typedef"; readonly type: Type }
  | {
      readonly kind: "if";
      readonly condition: Expression;
      readonly body: readonly Statement[];
      readonly otherwise: readonly Statement[];
    }
  | {
      readonly kind: "loop";
      readonly before?: Expression;
      readonly body: readonly Statement[];
      readonly step?: Expression;
      /** The condition of a `do`. */
      readonly after?: Expression;
    }
  | { readonly kind: "switch"; readonly subject: Expression; readonly body: readonly Statement[] }
  /** Without a value, `default`. */
  | { readonly kind: "case"; readonly value?: Expression }
  | { readonly kind: "label" | "goto"; readonly name: string }
  | { readonly kind: "break" | "continue" }
  | { readonly kind: "hpf"; readonly directive: Directive }
  | { readonly kind: "return"; readonly value?: Expression }
  | { readonly kind: "measure"; readonly on: boolean }
  | { readonly kind: "unsupported"; readonly message: string }
);

export type StatementOf<Kind> = Statement & { readonly kind: Kind };

/** The variable that an expression names, if it is just a name. */
export const variableIn = (expression: Expression): Variable | undefined =>
  expression.kind === "name" && expression.entity.kind === "variable" ? expression.entity : undefined;
