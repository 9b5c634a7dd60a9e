import { gapTo, ownersOf, type LayoutAxis, type Pin } from "../../ir/layout.ts";
import { linearize, type Linear } from "../../ir/linear.ts";
import type { ArrayVariable, Expression, Loop, Statement } from "../../ir/program.ts";
import type { Spmd } from "../../ir/spmd.ts";

/** The least and the greatest value. */
type Interval = readonly [number, number];

export function positionsOf({ dimensions }: ArrayVariable, { dimension, scale, offset }: LayoutAxis): Interval {
  const ends = [dimensions[dimension].lower, dimensions[dimension].upper].map((end) => scale * end + offset);
  return [Math.min(...ends), Math.max(...ends)];
}

/**
 * Whether a statement's pin is sure to lie in the first round of blocks, where each rank has one stretch of positions.
 * Even under BLOCK it need not: a scalar may be computed by the owner of an element that is just out of bounds.
 */
export function isInFirstRound(pin: Pin, statement: Statement, loops: readonly Loop[], { layouts }: Spmd): boolean {
  const fits = ([low, high]: Interval): boolean => low >= 0 && high < pin.axis.block * pin.axis.size;
  if (fits(intervalOf(pin.position, loops))) return true;
  if (statement.kind !== "assign" || statement.target.kind !== "element") return false;
  const { target } = statement;
  const layout = layouts.get(target.array)!;
  return ownersOf(target, layout).some(
    (owner, i) => gapTo(pin, [owner]) === 0 && fits(positionsOf(target.array, layout.axes[i])),
  );
}

function intervalOf({ constant, terms }: Linear, loops: readonly Loop[]): Interval {
  return terms.reduce<Interval>(
    ([low, high], { atom, coefficient }) => {
      const ends = intervalOfAtom(atom, loops).map((end) => end * coefficient);
      return [low + ends[+(coefficient < 0)], high + ends[+(coefficient > 0)]];
    },
    [constant, constant],
  );
}

function intervalOfAtom(atom: Expression, loops: readonly Loop[]): Interval {
  if (atom.kind === "operation" && (atom.operator === "min" || atom.operator === "max")) {
    const [a, b] = atom.operands.map((operand) => intervalOf(linearize(operand), loops));
    return [Math[atom.operator](a[0], b[0]), Math[atom.operator](a[1], b[1])];
  }
  const depth = loops.findLastIndex(({ index }) => atom.kind === "scalar" && index === atom.variable);
  const step = loops[depth]?.step;
  if (step?.kind !== "constant") return [-Infinity, Infinity];
  const [first, last] = [loops[depth].first, loops[depth].last].map((bound) =>
    intervalOf(linearize(bound), loops.slice(0, depth)),
  );
  return Number(step.value) > 0 ? [first[0], last[1]] : [last[0], first[1]];
}
