import { linearize, type Linear } from "../../ir/linear.ts";
import type { Expression, Operation, ScalarVariable } from "../../ir/program.ts";
import { mayBeSolvable, type Row } from "./inequalities.ts";

/** The unknown that stands for a scalar's value at one place and time. */
export type Naming = (variable: ScalarVariable) => number;

/** A form with larger coefficients than this may be meant to overflow, as in a hash. */
const LARGEST_COEFFICIENT = 2 ** 12;

/** Integer constraints under construction. What they cannot express becomes a free unknown. */
export class Constraints {
  private readonly equalities: Row[] = [];
  private readonly inequalities: Row[] = [];
  private readonly numbers = new Map<unknown, number>();
  private readonly unknowns = new Map<string, number>();

  /** The same unknown for the same things. */
  unknown(...things: unknown[]): number {
    const key = things.map((thing) => numbered(this.numbers, thing)).join();
    return numbered(this.unknowns, key);
  }

  zero(row: Row): void {
    this.equalities.push(row);
  }

  atLeastZero(row: Row): void {
    this.inequalities.push(row);
  }

  mayHold(): boolean {
    return mayBeSolvable(this.equalities, this.inequalities);
  }

  row({ constant, terms }: Linear, naming: Naming): Row {
    return terms.reduce(
      (row, { atom, coefficient }) => plus(row, unit(this.atom(atom, naming)), coefficient),
      [constant],
    );
  }

  private atom(atom: Expression, naming: Naming): number {
    if (atom.kind === "scalar") return naming(atom.variable);
    if (atom.kind === "constant") return this.unknown(atom.value);
    if (atom.kind === "element") return this.unknown({});
    const operands = atom.operands.map((operand) => this.row(linearize(operand), naming));
    const known = this.unknowns.size;
    const result = this.unknown(atom.operator, atom.type, JSON.stringify(operands));
    if (result > known) this.define(unit(result), atom, operands);
    return result;
  }

  private define(result: Row, { operator, type }: Operation, [a, b]: Row[]): void {
    if (!["int32", "int64"].includes(type) || a.some((entry, u) => u > 0 && Math.abs(entry) > LARGEST_COEFFICIENT))
      return;
    if (operator === "min" || operator === "max") {
      for (const operand of [a, b])
        this.atLeastZero(operator === "min" ? plus(operand, result, -1) : plus(result, operand, -1));
    }
    if (b?.length !== 1 || b[0] <= 0) return;
    const isMask = operator === "bitAnd" && (b[0] & (b[0] + 1)) === 0;
    if (!isMask && !["divide", "remainder", "modulo"].includes(operator)) return;
    const divisor = isMask ? b[0] + 1 : b[0];
    const remainder = plus(a, operator === "divide" ? result : unit(this.unknown({})), -divisor);
    if (operator !== "divide") this.zero(plus(remainder, result, -1));
    this.atLeastZero(plus([divisor - 1], remainder, -1));
    this.atLeastZero(plus([isMask || operator === "modulo" ? 0 : divisor - 1], remainder));
  }
}

/** Numbers things from 1 as they are first seen. */
export function numbered<K>(numbers: Map<K, number>, key: K): number {
  if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
  return numbers.get(key)!;
}

export const unit = (unknown: number): Row => Array.from({ length: unknown + 1 }, (_, u) => (u === unknown ? 1 : 0));

/** a + factor × b */
export function plus(a: Row, b: Row, factor = 1): Row {
  return Array.from({ length: Math.max(a.length, b.length) }, (_, u) => (a[u] ?? 0) + factor * (b[u] ?? 0));
}
