import type { Span } from "../../../ir/diagnostic.ts";
import type { Cursor } from "../../syntax/cursor.ts";

interface Located {
  readonly span: Span;
}

/** In lower case. The components of a derived type are part of it, as in `p%x`. */
export interface Name extends Located {
  readonly kind: "name";
  readonly text: string;
}

/** An element, a section, a substring or a function call: only the declarations can tell which. */
export interface Applied extends Located {
  readonly kind: "applied";
  readonly base: Expression;
  readonly arguments: readonly Argument[];
}

export interface Argument {
  readonly keyword?: string;
  readonly value: Expression;
  /** For a subscript in `p(i)%v(k)`: how many `%` stand before it. */
  readonly depth?: number;
}

export interface Range extends Located {
  readonly kind: "range";
  readonly first?: Expression;
  readonly last?: Expression;
  readonly step?: Expression;
}

/** `i = first, last, step`, or the same with colons. */
export interface Control {
  readonly index: Name;
  readonly first: Expression;
  readonly last: Expression;
  readonly step?: Expression;
}

/** Valid Fortran that Haloscope does not take. It is refused only if it can be reached. */
export interface Unsupported extends Located {
  readonly kind: "unsupported";
  readonly message: string;
}

export type Expression =
  | Name
  | Applied
  | Range
  | Unsupported
  | (Located &
      (
        | { readonly kind: "number" | "string"; readonly text: string }
        | { readonly kind: "logical"; readonly value: boolean }
        | { readonly kind: "star" }
        | { readonly kind: "parenthesized"; readonly inner: Expression }
        | { readonly kind: "unary"; readonly operator: string; readonly operand: Expression }
        | { readonly kind: "binary"; readonly operator: string; readonly left: Expression; readonly right: Expression }
        | { readonly kind: "constructor"; readonly type?: TypeSyntax; readonly items: readonly Expression[] }
        | { readonly kind: "impliedDo"; readonly items: readonly Expression[]; readonly control: Control }
      ));

export interface TypeSyntax extends Located {
  readonly base: "integer" | "real" | "logical" | "character" | "complex" | "derived";
  readonly kind?: Expression;
  /** A derived type's. */
  readonly name?: Name;
  /** A character type's: an expression, a star, or an empty range for `:`. */
  readonly length?: Expression;
}

/** What one statement declares of a name. */
export interface Entity {
  readonly name: Name;
  readonly type?: TypeSyntax;
  readonly attributes: readonly string[];
  readonly dimensions?: readonly Expression[];
  readonly initial?: Expression;
  /** The name of its COMMON block, which is empty for the blank one. */
  readonly common?: string;
  /** The components, if the name is that of a derived type. */
  readonly members?: readonly Entity[];
  /** An interface body, or the name of the procedure whose interface it has. */
  readonly interface?: ProgramUnit | Name;
}

export interface Use extends Located {
  readonly kind: "use";
  readonly module: Name;
  readonly only: boolean;
  readonly names: readonly { readonly local: Name; readonly remote: Name }[];
}

export interface Data extends Located {
  readonly kind: "data";
  readonly objects: readonly Expression[];
  readonly values: readonly { readonly repeat?: Expression; readonly value: Expression }[];
}

export type Declaration =
  | Use
  | Data
  | { readonly kind: "entity"; readonly entity: Entity }
  /** With no type, IMPLICIT NONE. */
  | { readonly kind: "implicit"; readonly letters: string; readonly type?: TypeSyntax }
  /** A SAVE, PRIVATE or PUBLIC that names nothing. */
  | { readonly kind: "default"; readonly attribute: string }
  | { readonly kind: "equivalence"; readonly objects: readonly Expression[] }
  | { readonly kind: "generic"; readonly name: Name; readonly specifics: readonly Name[] }
  | { readonly kind: "format"; readonly label: number; readonly text: string }
  | { readonly kind: "directive"; readonly cursor: Cursor };

/** The header of FORALL and DO CONCURRENT. */
export interface Space {
  readonly controls: readonly Control[];
  readonly mask?: Expression;
}

export interface Assignment extends Located {
  readonly kind: "assign" | "point";
  readonly target: Expression;
  readonly value: Expression;
}

export interface Transfer extends Located {
  readonly kind: "io";
  readonly verb: string;
  readonly controls: readonly Argument[];
  readonly items: readonly Expression[];
}

/** A statement with none inside it. */
export type Simple =
  | Assignment
  | Transfer
  | Unsupported
  | (Located &
      (
        | { readonly kind: "call"; readonly name: Name; readonly arguments: readonly Argument[] }
        | { readonly kind: "allocate" | "deallocate" | "nullify"; readonly arguments: readonly Argument[] }
        | { readonly kind: "label" | "goto"; readonly label: number }
        /** The computed GO TO picks a label by position, and the arithmetic IF by sign. */
        | { readonly kind: "computedGoto" | "arithmeticIf"; readonly selector: Expression; readonly labels: number[] }
        | { readonly kind: "exit" | "cycle"; readonly construct?: Name }
        | { readonly kind: "stop"; readonly error: boolean; readonly code?: Expression }
        | { readonly kind: "measure"; readonly on: boolean }
        | { readonly kind: "remap"; readonly cursor: Cursor }
        | { readonly kind: "return" | "continue" }
      ));

/** A branch of IF or WHERE with its condition, or of SELECT CASE with its values. ELSE and DEFAULT have none. */
export interface Branch extends Located {
  readonly tests: readonly Expression[];
  readonly body: readonly Statement[];
}

export interface Scoped {
  readonly declarations: readonly Declaration[];
  readonly body: readonly Statement[];
}

/** What a construct's first line says, apart from its first branch. */
export type Head =
  | { readonly kind: "do"; readonly control?: Control; readonly condition?: Expression; readonly space?: Space }
  | { readonly kind: "forall"; readonly space: Space }
  | { readonly kind: "select"; readonly selector: Expression }
  | { readonly kind: "associate"; readonly associations: readonly Argument[] }
  | { readonly kind: "if" | "where" | "block" };

/** Its span is that of its first line. A construct without alternatives has one branch. */
export type Construct = Head &
  Located & {
    readonly name?: string;
    readonly branches: readonly Branch[];
    readonly declarations: readonly Declaration[];
  };

export type Statement = Simple | Construct;

export interface Header extends Located {
  readonly kind: "program" | "module" | "subroutine" | "function" | "block data";
  readonly name: Name;
  readonly dummies: readonly Name[];
  /** ELEMENTAL, PURE and the like. */
  readonly prefixes: readonly string[];
  readonly type?: TypeSyntax;
  readonly result?: Name;
}

export interface ProgramUnit extends Header, Scoped {
  readonly contains: readonly ProgramUnit[];
  /** Is no whole program, so that its free names are to be inferred. */
  readonly fragment: boolean;
}
