import { evaluate, scalarsIn } from "../ir/expression.ts";
import { coefficientOf, isLinearIn, linearize, type Linear } from "../ir/linear.ts";
import type { Expression, ScalarVariable } from "../ir/program.ts";
import type { Value } from "../ir/value.ts";

/** The scalars of a loop nest, each with a place in one list: the indices first, by depth. */
export class Frame {
  readonly values: Value[] = [];
  readonly depth: number;
  private readonly slots = new Map<ScalarVariable, number>();

  constructor(indices: readonly ScalarVariable[]) {
    this.depth = indices.length;
    for (const index of indices) this.slotOf(index);
  }

  slotOf(variable: ScalarVariable): number {
    if (!this.slots.has(variable)) this.slots.set(variable, this.values.push(0) - 1);
    return this.slots.get(variable)!;
  }

  /** Takes the values of the scalars from outside the nest. */
  load(scalars: ReadonlyMap<ScalarVariable, Value>): void {
    for (const [variable, slot] of this.slots) if (slot >= this.depth) this.values[slot] = scalars.get(variable)!;
  }
}

/** A linear form, prepared for being evaluated many times in a frame. */
export class Form {
  /** By depth: the index's coefficient, whether the form mentions it, and whether only as a term of its own. */
  readonly slopes: readonly number[];
  readonly mentions: readonly boolean[];
  readonly isLinear: readonly boolean[];
  private readonly constant: number;
  private readonly terms: readonly { readonly coefficient: number; readonly value: () => number }[];

  constructor(form: Linear, indices: readonly ScalarVariable[], frame: Frame) {
    const mentioned = form.terms.flatMap(({ atom }) => scalarsIn(atom));
    this.slopes = indices.map((index) => coefficientOf(form, index));
    this.mentions = indices.map((index) => mentioned.includes(index));
    this.isLinear = indices.map((index) => isLinearIn(form, index));
    this.constant = form.constant;
    this.terms = form.terms.map(({ atom, coefficient }) => ({ coefficient, value: prepared(atom, frame) }));
  }

  /** The depth of the innermost index that it mentions, or -1. */
  get depth(): number {
    return this.mentions.lastIndexOf(true);
  }

  value(): number {
    let sum = this.constant;
    for (const { coefficient, value } of this.terms) sum += coefficient * value();
    return sum;
  }
}

function prepared(atom: Expression, frame: Frame): () => number {
  const { values } = frame;
  if (atom.kind === "scalar") {
    const slot = frame.slotOf(atom.variable);
    return () => Number(values[slot]);
  }
  if (atom.kind === "operation" && atom.type === "int32" && (atom.operator === "min" || atom.operator === "max")) {
    const [[a, b], pick] = [
      atom.operands.map((operand) => new Form(linearize(operand), [], frame)),
      Math[atom.operator],
    ];
    return () => pick(a.value(), b.value());
  }
  for (const variable of scalarsIn(atom)) frame.slotOf(variable);
  return () => Number(evaluate(atom, (variable) => values[frame.slotOf(variable)]));
}
