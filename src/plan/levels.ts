import type { Home, Pin } from "../ir/layout.ts";
import { isLinearIn, linearize, scalarsOfLinear, type Linear } from "../ir/linear.ts";
import type { Loop, ScalarVariable } from "../ir/program.ts";
import { expressionsOf } from "../ir/statement.ts";

export interface NestShape {
  /** Outermost first. */
  readonly loops: readonly Loop[];
  readonly home: Home;
  /** Each is at least zero in the trips that matter. */
  readonly guards: readonly Linear[];
  /** The forms whose values over each box of trips are wanted. */
  readonly subscripts: readonly Linear[];
  /** How to take a bound that depends on an outer index: at its widest, for every value, or for a sample of them. */
  readonly precision: "widest" | "exact" | "sampled";
}

export interface Level {
  readonly index: ScalarVariable;
  readonly bounds: readonly Linear[];
  /** Those whose innermost index is this one. */
  readonly pins: readonly Pin[];
  readonly guards: readonly Linear[];
  /** Whether its values are taken one by one, because something cannot be worked out for a whole range of them. */
  readonly stepped: boolean;
  /** Whether nothing depends on its values but whether a rank has any, so that its pieces can be taken as one. */
  readonly idle: boolean;
}

const mentions = (form: Linear, index: ScalarVariable): boolean => scalarsOfLinear(form).includes(index);

/** Sorts the pins and guards by the loop that decides them. Those `outside` depend on no index. */
export function levelsOf({ loops, home, guards, subscripts, precision }: NestShape): {
  outside: Pick<Level, "pins" | "guards">;
  levels: Level[];
} {
  const positions = home.map(({ position }) => position);
  const depths = new Map(
    [...subscripts, ...positions, ...guards].map((form) => [
      form,
      loops.findLastIndex(({ index }) => mentions(form, index)),
    ]),
  );
  const bounds = loops.map((loop) => expressionsOf(loop).map(linearize));
  const at = (depth: number): Pick<Level, "pins" | "guards"> => ({
    pins: home.filter(({ position }) => depths.get(position) === depth),
    guards: guards.filter((guard) => depths.get(guard) === depth),
  });
  const levels = loops.map(({ index }, depth): Level => {
    const isUsedBelow = (form: Linear): boolean => depths.get(form)! > depth && mentions(form, index);
    const users = subscripts.filter((form) => mentions(form, index)).length;
    const bounding = bounds.slice(depth + 1).filter((inner) => inner.some((bound) => mentions(bound, index)));
    const stepped =
      users > 1 ||
      [...subscripts, ...positions].some(isUsedBelow) ||
      bounding.some((inner) => precision !== "widest" || needsEachValue(inner, index));
    const idle = precision === "widest" && !stepped && users + bounding.length === 0 && !guards.some(isUsedBelow);
    return { index, bounds: bounds[depth], stepped, idle, ...at(depth) };
  });
  return { outside: at(-1), levels };
}

/** Whether even a loop's widest bounds can only be found for one value of an outer index at a time. */
function needsEachValue([first, last, step]: readonly Linear[], index: ScalarVariable): boolean {
  const isUnitStep = step.terms.length === 0 && Math.abs(step.constant) === 1;
  return (
    mentions(step, index) ||
    !isLinearIn(first, index) ||
    !isLinearIn(last, index) ||
    (!isUnitStep && mentions(first, index))
  );
}

/** The scalars from outside the nest on which its boxes depend. */
export function parametersOf({ loops, home, guards, subscripts }: NestShape): ScalarVariable[] {
  const forms = [
    ...loops.flatMap(expressionsOf).map(linearize),
    ...home.map(({ position }) => position),
    ...guards,
    ...subscripts,
  ];
  return forms.flatMap(scalarsOfLinear).filter((variable) => !loops.some(({ index }) => index === variable));
}
