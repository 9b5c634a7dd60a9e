import type { GridAxis, Pin } from "../../ir/layout.ts";
import {
  addLinear,
  coefficientOf,
  isLinearIn,
  linearize,
  sameLinear,
  scaleLinear,
  type Linear,
} from "../../ir/linear.ts";
import { read } from "../../ir/expression.ts";
import type { Expression, Loop, ScalarVariable } from "../../ir/program.ts";
import type { Coordinate, GridNames } from "./grid-names.ts";

/** The integers from the greatest of `low` to the least of `high`, in symbols. */
export interface Stretch {
  readonly low: readonly Linear[];
  readonly high: readonly Linear[];
  readonly step: number;
}

/** The values of a loop's index, lowest first. Undefined where the lowest is not simply one of its bounds. */
export function stretchOf(
  { first, last, step }: Loop,
  names: GridNames,
  coordinateOn: (axis: GridAxis) => Coordinate = () => 0,
): Stretch | undefined {
  const size = step.kind === "constant" ? Number(step.value) : 0;
  const bounds = (bound: Expression, pick: "min" | "max"): Linear[] =>
    bound.kind === "operation" && bound.operator === pick && (Math.abs(size) === 1 || pick === "min")
      ? bound.operands.flatMap((operand) => bounds(operand, pick))
      : [names.atBlock(linearize(bound), coordinateOn)];
  if (size === -1) return { low: bounds(last, "max"), high: bounds(first, "min"), step: 1 };
  return size > 0 ? { low: bounds(first, "max"), high: bounds(last, "min"), step: size } : undefined;
}

/** What is added to the index to give the subscript that a pin goes by, if it is the index that moves the pin. */
export function offsetOf({ axis, position }: Pin, index: ScalarVariable, names: GridNames): Linear | undefined {
  if (!isLinearIn(position, index) || coefficientOf(position, index) !== 1) return undefined;
  return addLinear(scaleLinear(position, 1, names.dealOf(axis).origin), linearize(read(index)), -1);
}

/**
 * The part of a stretch in which a coordinate owns index + `offset`, or any of the next `spread` indices.
 * Undefined where that is not one stretch.
 */
export function owned(
  whole: Stretch,
  pin: Pin,
  offset: Linear,
  at: Coordinate,
  names: GridNames,
  spread = 0,
): Stretch | undefined {
  const deal = names.dealOf(pin.axis);
  if (deal.cyclic) {
    if (deal.block > 1 || whole.step > 1 || whole.low.length > 1 || spread > 0) return undefined;
    const first = names.next(deal, addLinear(whole.low[0], offset), at);
    return { low: [addLinear(first, offset, -1)], high: whole.high, step: deal.size };
  }
  const start = addLinear(names.start(deal, at), offset, -1);
  const [low, high] = [scaleLinear(start, 1, -spread), scaleLinear(start, 1, deal.block - 1)];
  if (whole.step > 1 && whole.low.length > 1) return undefined;
  return {
    low: whole.step > 1 ? [names.reach(whole.low[0], whole.step, low)] : [...whole.low, low],
    high: [...whole.high, high],
    step: whole.step,
  };
}

/** scale × value + offset for each value. */
export function mapped({ low, high, step }: Stretch, scale: number, offset: Linear): Stretch {
  const [from, to] = [low, high].map((bounds) => bounds.map((bound) => addLinear(offset, bound, scale)));
  return scale > 0 ? { low: from, high: to, step: step * scale } : { low: to, high: from, step: -step * scale };
}

/** Without the bounds that others make needless. */
function simplified({ low, high, step }: Stretch, names: GridNames): Stretch {
  const strongest = (bounds: readonly Linear[], sign: number): Linear[] =>
    bounds.reduce<Linear[]>((kept, bound) => {
      const beats = (a: Linear, b: Linear): boolean => names.least(scaleLinear(addLinear(a, b, -1), sign)) >= 0;
      return kept.some((other) => beats(other, bound))
        ? kept
        : [...kept.filter((other) => !beats(bound, other)), bound];
    }, []);
  return { low: strongest(low, 1), high: strongest(high, -1), step };
}

/** A section's stretch. Where two of its bounds meet, the others only say at which ranks the one value exists. */
export function tidied(stretch: Stretch, names: GridNames): Stretch {
  const only = stretch.low.find(
    (bound) => bound.terms.length > 0 && stretch.high.some((other) => sameLinear(bound, other)),
  );
  return only ? { low: [only], high: [only], step: 1 } : simplified(stretch, names);
}

/** The one stretch that two are together, if they are the same but for a small shift. */
export function joined(a: Stretch, b: Stretch): Stretch | undefined {
  const reach = [a, b].some(({ low, high }) => sameLinear(low[0], high[0])) ? 1 : 2;
  const outer = (first: readonly Linear[], second: readonly Linear[], sign: number): readonly Linear[] | undefined => {
    const gaps = first.map((bound, i) => (second.length === first.length ? addLinear(bound, second[i], -1) : bound));
    if (
      second.length !== first.length ||
      gaps.some(({ terms, constant }) => terms.length > 0 || Math.abs(constant) > reach)
    )
      return undefined;
    if (gaps.every(({ constant }) => sign * constant >= 0)) return first;
    return gaps.every(({ constant }) => sign * constant <= 0) ? second : undefined;
  };
  if (sameStretch(a, b) || contains(a, b)) return a;
  if (contains(b, a)) return b;
  const [low, high] = [outer(a.low, b.low, -1), outer(a.high, b.high, 1)];
  return low && high && a.step === 1 && b.step === 1 ? { low, high, step: 1 } : undefined;
}

function contains(a: Stretch, b: Stretch): boolean {
  const below = (x: Linear, y: Linear): boolean => addLinear(y, x, -1).terms.length === 0 && x.constant <= y.constant;
  return (
    a.step === 1 &&
    a.low.every((x) => b.low.some((y) => below(x, y))) &&
    a.high.every((x) => b.high.some((y) => below(y, x)))
  );
}

export function sameStretch(a: Stretch, b: Stretch): boolean {
  const same = (x: readonly Linear[], y: readonly Linear[]): boolean =>
    x.length === y.length && x.every((bound, i) => sameLinear(bound, y[i]));
  return a.step === b.step && same(a.low, b.low) && same(a.high, b.high);
}

/** The text of its lowest and its highest value. */
export function endsOf(stretch: Stretch, names: GridNames): [string, string] {
  const { low, high } = simplified(stretch, names);
  const text = (bounds: readonly Linear[], pick: string): string =>
    bounds.length > 1 ? `${pick}(${bounds.map((bound) => names.linear(bound)).join(", ")})` : names.linear(bounds[0]);
  return [text(low, "max"), text(high, "min")];
}

export function tripletOf(stretch: Stretch, names: GridNames): string {
  const [low, high] = endsOf(stretch, names);
  return low === high ? low : `${low}:${high}${stretch.step > 1 ? `:${stretch.step}` : ""}`;
}
