import { read } from "../../ir/expression.ts";
import { ownersOf, sameAxis, type GridAxis, type Home, type Layout, type Pin } from "../../ir/layout.ts";
import {
  addLinear,
  coefficientOf,
  isLinearIn,
  linearConstant,
  linearize,
  scalarsOfLinear,
  type Linear,
} from "../../ir/linear.ts";
import type { ArrayVariable, ScalarVariable } from "../../ir/program.ts";
import { combinations } from "../../ir/section.ts";
import type { Need } from "../../ir/spmd.ts";
import { expressionsOf } from "../../ir/statement.ts";
import type { Coordinate, GridNames } from "./grid-names.ts";
import { mapped, offsetOf, owned, stretchOf, tidied, tripletOf, type Stretch } from "./stretch.ts";

export type Direction = "send" | "receive";

/** One line's worth of a fetch, as the sender or the receiver sees it. */
export interface Transfer {
  /** Tests that say whether I take part. */
  readonly tests: readonly string[];
  readonly peer: string;
  readonly array: ArrayVariable;
  readonly subscripts: readonly Stretch[];
  /** What could not be folded into the subscripts. */
  readonly qualifier: string;
}

/** Along each axis, where the reader and the owner are. */
interface Pairing {
  readonly reader: ReadonlyMap<Pin, Coordinate>;
  readonly owner: ReadonlyMap<Pin, Coordinate>;
}

/** Describes the messages of one need to one home of readers. A shift gets a transfer for each neighbour concerned. */
export function transfersOf(
  need: Need,
  readers: Home,
  layout: Layout,
  direction: Direction,
  names: GridNames,
): Transfer[] {
  const owners = ownersOf(need.element, layout);
  const moves = ({ position }: Pin): boolean =>
    need.loops.some(({ index }) => scalarsOfLinear(position).includes(index));
  const [mine, theirs] = direction === "send" ? [owners, readers] : [readers, owners];
  const choices = theirs.map((pin): Coordinate[] => {
    const twin = mine.find((other) => sameAxis(other.axis, pin.axis));
    const gap = twin?.axis.block === pin.axis.block && addLinear(pin.position, twin.position, -1);
    if (gap && gap.terms.length === 0 && (moves(pin) || gap.constant === 0)) {
      const blocks = gap.constant / pin.axis.block;
      return [...new Set([Math.trunc(blocks) + 0, Math.sign(blocks) * Math.ceil(Math.abs(blocks))])];
    }
    return [moves(pin) ? names.coordinateName(pin.axis, "q") : names.owner(pin)];
  });
  // Of an element's replicas, the one in the reader's own row or column sends it.
  const isSharedAxis = (axis: GridAxis): boolean => !layout.axes.some((own) => overlap(own, axis));
  return combinations(choices).flatMap((coordinates) => {
    if (coordinates.length === mine.length && coordinates.every((at) => at === 0)) return [];
    const [me, peer] = [new Map(mine.map((pin) => [pin, 0])), new Map(theirs.map((pin, i) => [pin, coordinates[i]]))];
    const edges = [...peer].flatMap(([{ axis }, at]) => {
      if (typeof at === "string" || at === 0 || names.dealOf(axis).cyclic) return [];
      return `${names.coordinateName(axis)} ${at > 0 ? `< ${axis.size - at}` : `> ${Math.abs(at) - 1}`}`;
    });
    return {
      tests: [...names.tests(mine.filter((pin) => !moves(pin))), ...edges],
      peer: peerOf(peer, isSharedAxis, names),
      array: need.element.array,
      ...sectionOf(
        need,
        direction === "send" ? { owner: me, reader: peer } : { owner: peer, reader: me },
        layout,
        moves,
        names,
      ),
    };
  });
}

const overlap = (a: GridAxis, b: GridAxis): boolean => a.stride < b.stride * b.size && b.stride < a.stride * a.size;

function peerOf(
  peer: ReadonlyMap<Pin, Coordinate>,
  isSharedAxis: (axis: GridAxis) => boolean,
  names: GridNames,
): string {
  const parts: string[] = [];
  let stride = 1;
  const fillUpTo = (end: number): void => {
    const gap = { stride, size: end / stride, block: 1 };
    if (gap.size > 1) parts.push(isSharedAxis(gap) ? names.coordinateName(gap) : "*");
  };
  for (const [{ axis }, at] of peer) {
    fillUpTo(axis.stride);
    parts.push(names.coordinate(axis, at));
    stride = axis.stride * axis.size;
  }
  fillUpTo(names.ranks);
  if (parts.length === 1 && parts[0] === "*") return "every rank";
  const each = parts.some((part) => part === "*" || /^q\d*$/.test(part)) ? "each " : "";
  return each + (parts.length > 1 ? `rank(${parts.join(", ")})` : parts[0]);
}

function sectionOf(
  { element, loops }: Need,
  { reader, owner }: Pairing,
  layout: Layout,
  moves: (pin: Pin) => boolean,
  names: GridNames,
): Pick<Transfer, "subscripts" | "qualifier"> {
  const forms = element.subscripts.map(linearize);
  const mentions = (form: Linear, index: ScalarVariable): boolean => scalarsOfLinear(form).includes(index);
  const subscripts: Stretch[] = forms.map((form) => ({ low: [form], high: [form], step: 1 }));
  const [ranges, conditions]: string[][] = [[], []];
  const pending = new Map([...reader].filter(([pin]) => moves(pin)));
  const folded = new Set<number>();

  for (const loop of loops) {
    const { index } = loop;
    let stretch = stretchOf(loop, names, (axis) => [...reader].find(([pin]) => sameAxis(pin.axis, axis))?.[1] ?? 0);
    const alone = (form: Linear): boolean => loops.every((other) => other === loop || !mentions(form, other.index));
    for (const [pin, at] of pending) {
      const offset = alone(pin.position) && offsetOf(pin, index, names);
      const part = stretch && offset && owned(stretch, pin, offset, at, names);
      if (part && pending.delete(pin)) stretch = part;
    }
    const [d, another] = [...forms.keys()].filter((i) => mentions(forms[i], index));
    const isTied = [
      ...loops.flatMap(expressionsOf).map(linearize),
      ...[...pending.keys()].map(({ position }) => position),
    ].some((form) => mentions(form, index));
    if (d === undefined && !isTied) continue;
    const scale = d === undefined ? 0 : coefficientOf(forms[d], index);
    if (
      stretch &&
      !isTied &&
      another === undefined &&
      alone(forms[d]) &&
      isLinearIn(forms[d], index) &&
      (scale > 0 || stretch.step === 1)
    ) {
      subscripts[d] = mapped(stretch, scale, addLinear(forms[d], linearize(read(index)), -scale));
      folded.add(d);
    } else {
      const bounds = expressionsOf(loop).map((bound) => names.printer.expression(bound));
      ranges.push(`${index.name} = ${stretch ? tripletOf(stretch, names) : bounds.join(":")}`);
    }
  }
  for (const [pin, at] of pending) conditions.push(`${names.owner(pin)} == ${names.coordinate(pin.axis, at)}`);

  [...owner].forEach(([pin, at], i) => {
    if (!moves(pin)) return;
    const { dimension, scale, offset } = layout.axes[i];
    const deal = names.dealOf(pin.axis);
    // Under CYCLIC, a shift of the reader's own indices lands wholly on one neighbour.
    if (
      deal.cyclic &&
      deal.block === 1 &&
      typeof at === "number" &&
      [...reader].some(([other, its]) => sameAxis(other.axis, deal) && typeof its === "number")
    )
      return;
    const part =
      folded.has(dimension) &&
      scale === 1 &&
      owned(subscripts[dimension], pin, linearConstant(offset + deal.origin), at, names);
    if (part) subscripts[dimension] = part;
    else conditions.push(`${names.coordinate(pin.axis, at)} owns it`);
  });
  const qualifier =
    (ranges.length > 0 ? ` for ${ranges.join(", ")}` : "") +
    (conditions.length > 0 ? ` where ${conditions.join(" and ")}` : "");
  return { subscripts: subscripts.map((stretch) => tidied(stretch, names)), qualifier };
}
