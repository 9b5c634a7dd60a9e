import type { Span } from "./diagnostic.ts";
import type {
  Constant,
  Format,
  Label,
  Measure,
  Operation,
  Program,
  Routine,
  ScalarRead,
  ScalarVariable,
  Stop,
} from "./program.ts";
import type { ValueType } from "./value.ts";

/**
 * What a front end makes of the source: typed and free of either language's syntax, but still with procedures,
 * pointers and jumps. Variables, labels and procedures are told apart by identity. Nodes may be shared.
 */
export interface Unit {
  readonly language: Program["language"];
  /** Runs before `main`: allocates the static arrays and gives static variables their first values. */
  readonly setup: readonly Action[];
  readonly main: Procedure;
}

/** The fields can be filled in late, so that a call may be lowered before its callee. */
export interface Procedure {
  readonly name: string;
  span: Span;
  parameters: Parameter[];
  /**
   * What each call has a new copy of, beside its parameters and result; temporaries too. An internal procedure sees
   * those of its host's latest call. A variable that no procedure lists is static, and starts as zero. Every handle
   * starts as null.
   */
  locals: Slot[];
  /** Holds the function's value when it returns. */
  result?: Slot;
  body: Action[];
}

/**
 * | Parameter            | Argument                | The parameter is                                        |
 * | -------------------- | ----------------------- | ------------------------------------------------------- |
 * | scalar               | term                    | a copy                                                  |
 * | scalar, by reference | scalar, access or view  | that variable, that element, or the view's first one    |
 * | scalar, by reference | any other term          | a copy                                                  |
 * | scalar               | null, or left off       | absent: its address is null                             |
 * | handle               | view                    | a copy of the view                                      |
 * | handle               | term                    | the term's address, or that of a copy                   |
 * | handle, by reference | handle                  | that handle, as for an ALLOCATABLE dummy                |
 */
export interface Parameter {
  readonly variable: Slot;
  readonly byReference?: boolean;
}

export type Slot = ScalarVariable | Handle;

/** A variable that holds a view: any array, pointer or dummy procedure. As a View it stands for what it holds. */
export interface Handle {
  readonly kind: "handle";
  readonly name: string;
  readonly temporary?: boolean;
}

export type ElementType = ValueType | "pointer";

/** A scalar expression without side effects. */
export type Term = Constant | ScalarRead | Operation<Term> | Access | Bound | Same | Distance;

/** An element of a view, with an integer subscript for each dimension. With no subscripts, its first element. */
export interface Access {
  readonly kind: "access";
  readonly type: ValueType;
  readonly of: View;
  readonly subscripts: readonly Term[];
  readonly span: Span;
}

/** An inquiry about a dimension, counted from 0 in source order. An extent is never negative. */
export interface Bound {
  readonly kind: "bound";
  readonly type: "int32";
  readonly which: "lower" | "extent";
  readonly of: View;
  readonly dimension: number;
  readonly span: Span;
}

/** Whether two views start at one place or are both null: `p == NULL`, ALLOCATED, PRESENT, ASSOCIATED. */
export interface Same {
  readonly kind: "same";
  readonly type: "bool";
  readonly left: View;
  readonly right: View;
  readonly span: Span;
}

/** `left - right` in elements, for pointers into one array. It also orders them. */
export interface Distance {
  readonly kind: "distance";
  readonly type: "int64";
  /** What the pointers are declared to lead to, which after a cast is not the array's own type. */
  readonly unit?: ElementType;
  readonly left: View;
  readonly right: View;
  readonly span: Span;
}

/** A place in some storage, with a lower bound, an extent and a stride for each dimension. Has no side effects. */
export type View = Handle | Null | Address | Load | Section | Reshape | Rebase | ProcedureValue;

export interface Null {
  readonly kind: "null";
}

/** A view of no dimensions: `&x`, `&a[i][j]`, and `p + k` as `&p[k]`. The element need not exist. */
export interface Address {
  readonly kind: "address";
  readonly of: ScalarRead | Access | Handle | Load;
}

/** An element that is itself a pointer: `rows[i]` or `*p`. Subscripts are as in Access. */
export interface Load {
  readonly kind: "load";
  readonly of: View;
  readonly subscripts: readonly Term[];
  readonly span: Span;
}

/** A single subscript drops its dimension. Those that remain count from 1 in Fortran and from 0 in C. */
export interface Section {
  readonly kind: "section";
  readonly of: View;
  readonly subscripts: readonly (Term | Triplet)[];
  readonly span: Span;
}

export interface Triplet {
  readonly kind: "triplet";
  readonly first: Term;
  readonly last: Term;
  readonly step: Term;
}

/**
 * The elements from the first of `of` onwards, in the language's storage order, under another shape. This is an
 * explicit-shape or assumed-size dummy, and every use of a C pointer: `p[i]` is an access to `p` reshaped to one open
 * dimension. It gives untyped storage its type.
 */
export interface Reshape {
  readonly kind: "reshape";
  readonly of: View;
  readonly type: ElementType;
  readonly dimensions: readonly Bounds[];
  readonly span: Span;
}

/** Both ends are included. Only the slowest dimension of a Reshape may be open. */
export interface Bounds {
  readonly lower: Term;
  readonly upper?: Term;
}

/** The same elements under other lower bounds, as an assumed-shape dummy has them. */
export interface Rebase {
  readonly kind: "rebase";
  readonly of: View;
  readonly lowers: readonly Term[];
  readonly span: Span;
}

export interface ProcedureValue {
  readonly kind: "procedure";
  readonly procedure: Procedure;
}

/** A statement. Those that share a kind with a Statement of a Program mean the same. */
export type Action = Stop | Measure | (Located & (Data | Control | Directive));

interface Located {
  readonly span: Span;
}

type Data =
  | { readonly kind: "assign"; readonly target: ScalarRead | Access; readonly value: Term }
  /** Assigns a view, whose terms are evaluated now. DEALLOCATE points at null; `free` needs no action. */
  | { readonly kind: "point"; readonly target: Handle | Load; readonly value: View }
  /** Makes any array: static, automatic, allocatable or temporary. It takes its name from the handle. */
  | {
      readonly kind: "allocate";
      readonly target: Handle;
      readonly type: ElementType;
      readonly dimensions: readonly Required<Bounds>[];
      /** For a temporary: the array whose layout it should take, if the two turn out to have one shape. */
      readonly like?: View;
    }
  /** Makes untyped storage, and never fails. It is named after a handle that comes to hold it. A pointer is 8 bytes. */
  | { readonly kind: "reserve"; readonly target: Handle; readonly bytes: Term; readonly zeroed: boolean }
  | {
      readonly kind: "call";
      readonly routine: Routine;
      readonly operands: readonly Term[];
      readonly result?: ScalarVariable;
    }
  /** Calls one of the program's procedures. A scalar argument and the result have the types that the callee declares. */
  | {
      readonly kind: "invoke";
      readonly callee: View;
      readonly arguments: readonly (Term | View)[];
      readonly result?: Slot;
    };

type Control =
  /** Fortran's DO. C's loops are `repeat`s, which become counted loops where they are such. */
  | {
      readonly kind: "loop";
      readonly index: ScalarVariable;
      readonly first: Term;
      readonly last: Term;
      readonly step: Term;
      readonly body: readonly Action[];
    }
  | { readonly kind: "repeat"; readonly body: readonly Action[] }
  | {
      readonly kind: "if";
      readonly condition: Term;
      readonly body: readonly Action[];
      readonly otherwise: readonly Action[];
    }
  | { readonly kind: "label"; readonly label: Label }
  /** Goes to any label of the procedure, except into a `loop`. Also break, continue, EXIT and CYCLE. */
  | { readonly kind: "goto"; readonly label: Label }
  | { readonly kind: "return" }
  /** Refuses the program with this message, unless the inputs show that it is never reached. */
  | { readonly kind: "unsupported"; readonly message: string };

/** Their terms must be constant once the inputs are known. */
type Directive =
  | { readonly kind: "processors"; readonly shape: readonly Term[] }
  /** Comes after the allocation. An array keeps its first mapping, except while it stands for a mapped dummy. */
  | {
      readonly kind: "map";
      readonly of: View;
      readonly template: readonly Axis[];
      readonly onto?: readonly Term[];
      /** REDISTRIBUTE and REALIGN: the array moves here. Each array that is aligned with it needs an action too. */
      readonly moves?: boolean;
    }
  /**
   * For a flat array or a table of row pointers, whose dimensions only its uses show: a format for each of them. It is
   * passed over while the pointer is null.
   */
  | {
      readonly kind: "distribute";
      readonly of: View;
      readonly formats: readonly Axis["format"][];
      readonly onto?: readonly Term[];
    };

/** A TemplateAxis whose numbers are still terms. */
export interface Axis extends Required<Bounds> {
  readonly format: { readonly kind: Format["kind"]; readonly size?: Term };
  readonly alignment:
    | { readonly kind: "subscript"; readonly dimension: number; readonly scale: Term; readonly offset: Term }
    | { readonly kind: "fixed"; readonly position: Term }
    | { readonly kind: "replicated" };
}
