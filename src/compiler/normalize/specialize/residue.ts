import type { Span } from "../../../ir/diagnostic.ts";
import { constant, read, scalarsIn } from "../../../ir/expression.ts";
import type { Expression, ScalarVariable, Statement } from "../../../ir/program.ts";
import type { Remark } from "../../../ir/remark.ts";
import { isFloat, type Value } from "../../../ir/value.ts";
import { fold, withOperands } from "../fold.ts";
import { assignment, pointerField } from "../statements.ts";
import { Knowledge } from "./knowledge.ts";
import { fieldsOf, mapFields, type Pointer, type PointerCell } from "./pointer.ts";

/** The program that is left to run, as far as it has been written, and what is known at its end. */
export class Residue {
  statements: Statement[] = [];
  readonly remarks: Remark[] = [];
  known = new Knowledge();
  /** The number of loops around the end. */
  loops = 0;
  /** Counts discoveries that hold everywhere, after which a loop's body has to be looked at again. */
  revision = 0;
  /** For reads that stay in the program although their values are known: a cell with the same value. */
  readonly twins = new WeakMap<Expression, ScalarVariable>();

  emit(statement: Statement): void {
    this.statements.push(statement);
  }

  /** Reals keep their names, so that formulas read as they were written. */
  read(variable: ScalarVariable): Expression {
    const value = isFloat(variable.type) ? undefined : this.known.valueOf(variable);
    return value === undefined ? read(variable) : constant(value, variable.type);
  }

  valueOf(expression: Expression): Value | undefined {
    const value = this.decided(expression);
    return value.kind === "constant" ? value.value : undefined;
  }

  /** The expression's value if it is known, or else the expression. */
  decided(expression: Expression): Expression {
    const reduce = (part: Expression): Expression => {
      const variable = part.kind === "scalar" ? part.variable : this.twins.get(part);
      if (!variable) return withOperands(part, reduce);
      const value = this.known.valueOf(variable);
      return value === undefined ? part : constant(value, part.type);
    };
    const reduced = reduce(expression);
    return reduced.kind === "constant" ? reduced : expression;
  }

  assign(variable: ScalarVariable, value: Expression, span: Span): void {
    const converted = fold("convert", variable.type, value);
    this.emit(assignment(variable, converted, span));
    this.known.learn(variable, this.valueOf(converted));
  }

  /** An expression that keeps its present value. */
  frozen(value: Expression, name: string, span: Span): Expression {
    if (value.kind === "constant") return value;
    const copy = pointerField(name, value.type);
    this.emit(assignment(copy, value, span));
    return read(copy);
  }

  point(cell: PointerCell, pointer: Pointer, span: Span): void {
    const own = new Set([...fieldsOf(pointer)].map(([key, { type }]) => cell.field(key, type)));
    // The fields change together, so that none may see another's new value.
    const staged = mapFields(pointer, (value, key) => {
      const self = cell.field(key, value.type);
      const clashes = scalarsIn(value).some((variable) => variable !== self && own.has(variable));
      return clashes ? this.frozen(value, self.name, span) : value;
    });
    const held = mapFields(staged, (value, key) => {
      const field = cell.field(key, value.type);
      if (value.kind !== "scalar" || value.variable !== field) this.emit(assignment(field, value, span));
      return value.kind === "constant" ? value : read(field);
    });
    this.known.pointers.set(cell, held);
  }
}
