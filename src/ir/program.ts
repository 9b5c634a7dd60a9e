import type { Span } from "./diagnostic.ts";
import type { Operator } from "./operators.ts";
import type { Value, ValueType } from "./value.ts";

/**
 * A loop program, specialized to its inputs: no procedures, pointers or jumps, and every array of a known shape.
 * Variables, labels, statements and elements are told apart by identity, so no statement or element stands twice.
 */
export interface Program {
  readonly language: "fortran" | "c";
  readonly body: readonly Statement[];
  /** The shape in the PROCESSORS directive. */
  readonly processors?: readonly number[];
}

export interface ScalarVariable {
  readonly kind: "scalar";
  readonly name: string;
  readonly type: ValueType;
  /** Made by the compiler, not named in the source. */
  readonly temporary?: boolean;
}

export interface ArrayVariable {
  readonly kind: "array";
  readonly name: string;
  readonly type: ValueType;
  /** In source order. Fortran stores the first dimension fastest and C the last. */
  readonly dimensions: readonly Dimension[];
  readonly span: Span;
  readonly mapping?: Mapping;
  readonly temporary?: boolean;
  /** An array of the same dimensions whose layout this one takes. */
  readonly like?: ArrayVariable;
}

export type Variable = ScalarVariable | ArrayVariable;

/** Both ends are included. */
export interface Dimension {
  readonly lower: number;
  readonly upper: number;
}

/** What the directives say of an array, with chains of ALIGN followed to the template that is distributed. */
export interface Mapping {
  readonly template: readonly TemplateAxis[];
  /** The shape of the arrangement named by ONTO. */
  readonly onto?: readonly number[];
  readonly span: Span;
}

export interface TemplateAxis extends Dimension {
  readonly format: Format;
  readonly alignment: Alignment;
}

export interface Format {
  readonly kind: "block" | "cyclic" | "collapsed";
  /** The k of BLOCK(k) or CYCLIC(k). */
  readonly size?: number;
}

/** Where an element lies along a template axis. */
export type Alignment =
  | { readonly kind: "subscript"; readonly dimension: number; readonly scale: number; readonly offset: number }
  | { readonly kind: "fixed"; readonly position: number }
  | { readonly kind: "replicated" };

/** Has no side effect. */
export type Expression = Constant | ScalarRead | Element | Operation;

export interface Constant {
  readonly kind: "constant";
  readonly type: ValueType;
  readonly value: Value;
}

export interface ScalarRead {
  readonly kind: "scalar";
  readonly type: ValueType;
  readonly variable: ScalarVariable;
}

export interface Element<E = Expression> {
  readonly kind: "element";
  readonly type: ValueType;
  readonly array: ArrayVariable;
  /** Integers of any width, one for each dimension. */
  readonly subscripts: readonly E[];
  readonly span: Span;
}

export interface Operation<E = Expression> {
  readonly kind: "operation";
  readonly type: ValueType;
  readonly operator: Operator;
  readonly operands: readonly E[];
}

export type Statement = Assign | Call | Loop | Repeat | If | Block | Exit | Stop | Measure;

/** The value already has the target's type. */
export interface Assign {
  readonly kind: "assign";
  readonly target: ScalarRead | Element;
  readonly value: Expression;
  readonly span: Span;
  /** It only moves a value to where another layout keeps it, which is no work of the serial program's. */
  readonly moves?: boolean;
}

/** Calls the run-time library. Its result already has the variable's type. */
export interface Call {
  readonly kind: "call";
  readonly routine: Routine;
  readonly operands: readonly Expression[];
  readonly result?: ScalarVariable;
  readonly span: Span;
}

/** What the compiler may know of a library routine. */
export interface Routine {
  readonly name: string;
  /** The parts of the library's state, such as "random" or "input", on which its result or its effect depends. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** Writes output and has no result, so that only the first rank has to call it. */
  readonly output?: boolean;
}

/**
 * A counted loop. The bounds and step have the index's type and are evaluated once, and the body never assigns the
 * index. After the last trip the index is one step past its last value.
 */
export interface Loop {
  readonly kind: "loop";
  readonly index: ScalarVariable;
  readonly first: Expression;
  readonly last: Expression;
  readonly step: Expression;
  readonly body: readonly Statement[];
  /** The loop's header. */
  readonly span: Span;
}

/** Runs its body until an exit leaves a block around it. */
export interface Repeat {
  readonly kind: "repeat";
  readonly body: readonly Statement[];
  readonly span: Span;
}

export interface If {
  readonly kind: "if";
  readonly condition: Expression;
  readonly body: readonly Statement[];
  readonly otherwise: readonly Statement[];
  readonly span: Span;
}

export interface Label {
  readonly name: string;
}

export interface Block {
  readonly kind: "block";
  readonly label: Label;
  readonly body: readonly Statement[];
  readonly span: Span;
}

/** Goes to the end of the enclosing block that has the label. */
export interface Exit {
  readonly kind: "exit";
  readonly label: Label;
  readonly span: Span;
}

export interface Stop {
  readonly kind: "stop";
  readonly span: Span;
}

/** Starts or ends the measured region. A program without one is measured whole. */
export interface Measure {
  readonly kind: "measure";
  readonly on: boolean;
  readonly span: Span;
}
