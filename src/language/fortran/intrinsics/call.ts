import { refuse, type Span } from "../../../ir/diagnostic.ts";
import type { Term } from "../../../ir/unit.ts";
import { isFloat, isInteger, type ValueType } from "../../../ir/value.ts";
import { arrange } from "../lower/arrange.ts";
import { sinkOf, type Sink } from "../lower/assignment.ts";
import type { Builder } from "../lower/builder.ts";

import { elementwise, type Operand } from "../lower/operand.ts";
import { standIn } from "../lower/records.ts";
import type { Scope } from "../lower/scope.ts";
import { isNumeric, nameOfType, typeOfKind } from "../lower/types.ts";
import type { Argument, Expression, Name } from "../syntax/tree.ts";

const CLASSES = {
  anything: () => true,
  "a number": isNumeric,
  "an integer": isInteger,
  "a real": isFloat,
  LOGICAL: (type: ValueType) => type === "bool",
  CHARACTER: (type: ValueType) => type === "text",
};

export type TypeClass = keyof typeof CLASSES;

/** The names of the arguments, separated by blanks, and what a call becomes. */
export type Intrinsic<Result = Operand> = readonly [parameters: string, lower: (call: Call) => Result];

export type Intrinsics<Result = Operand> = Readonly<Record<string, Intrinsic<Result>>>;

/** Gives several names the same meaning. */
export function named<Result>(names: string, make: (name: string) => Intrinsic<Result>): Intrinsics<Result> {
  return Object.fromEntries(names.split(" ").map((name) => [name, make(name)]));
}

/** A call of an intrinsic, with its arguments known by name. Each is lowered when it is first asked for. */
export class Call {
  readonly scope: Scope;
  readonly build: Builder;
  readonly name: string;
  readonly span: Span;
  readonly given = new Map<string, Expression>();
  private readonly lowered = new Map<string, Operand>();

  /** MIN and MAX, whose `parameters` are "...", take any number of arguments. */
  constructor(scope: Scope, name: Name, list: readonly Argument[], parameters: string, span: Span) {
    [this.scope, this.build, this.name, this.span] = [scope, scope.build, name.text.toUpperCase(), span];
    const names = parameters === "..." ? list.map((_, i) => `a${i + 1}`) : parameters.split(" ").filter(Boolean);
    const asksShape = /^(size|shape|[lu]bound|allocated|present)$/.test(name.text);
    arrange(list, names, name).forEach(
      (value, i) => value && this.given.set(names[i], asksShape ? standIn(scope, value) : value),
    );
  }

  syntax(parameter: string): Expression {
    return this.given.get(parameter) ?? this.fail(`needs its argument ${parameter.toUpperCase()}`);
  }

  operand(parameter: string, wanted: TypeClass = "anything"): Operand {
    const syntax = this.syntax(parameter);
    const operand = this.lowered.get(parameter) ?? this.scope.operand(syntax);
    this.lowered.set(parameter, operand);
    if (CLASSES[wanted](operand.type)) return operand;
    return refuse("type", `${this.name} needs ${wanted} here, but this is ${nameOfType(operand.type)}`, syntax.span);
  }

  optional(parameter: string, wanted?: TypeClass): Operand | undefined {
    return this.given.has(parameter) ? this.operand(parameter, wanted) : undefined;
  }

  array(parameter: string, wanted?: TypeClass, rank?: number): Operand {
    const operand = this.operand(parameter, wanted);
    if (rank ? operand.shape.length === rank : operand.shape.length > 0) return operand;
    return refuse(
      "type",
      `${this.name} needs an array${rank ? ` of rank ${rank}` : ""} here`,
      this.syntax(parameter).span,
    );
  }

  index(parameter: string): Term {
    return this.scope.index(this.syntax(parameter));
  }

  /** The DIM argument, counted from 0. */
  dimension(rank: number): number | undefined {
    const syntax = this.given.get("dim");
    if (!syntax) return undefined;
    const term = this.operand("dim", "an integer").at([]);
    if (term.kind !== "constant")
      refuse("unsupported", `the DIM of ${this.name} must be a constant; branch on it instead`, syntax.span);
    const dimension = Number(term.value);
    return dimension >= 1 && dimension <= rank
      ? dimension - 1
      : refuse("type", `DIM must be from 1 to ${rank}`, syntax.span);
  }

  /** The type that the KIND argument asks for. */
  kind(base: "integer" | "real", otherwise: ValueType): ValueType {
    const syntax = this.given.get("kind");
    return syntax ? typeOfKind(base, this.scope.kind(syntax), syntax.span) : otherwise;
  }

  sink(parameter: string): Sink | undefined {
    const syntax = this.given.get(parameter);
    return syntax && sinkOf(this.scope, syntax);
  }

  each(operands: readonly Operand[], type: ValueType, compute: (...terms: Term[]) => Term): Operand {
    return elementwise(this.build, operands, type, compute, this.span);
  }

  unsupported(form: string, way: string): never {
    refuse("unsupported", `${this.name}${form && ` ${form}`} is not supported; ${way}`, this.span);
  }

  fail(problem: string): never {
    refuse("type", `${this.name} ${problem}`, this.span);
  }
}
