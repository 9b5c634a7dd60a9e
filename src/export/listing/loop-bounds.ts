import { contains, gapTo, ownersOf, type Home, type Pin } from "../../ir/layout.ts";
import { addLinear, scaleLinear, scalarsOfLinear, type Linear } from "../../ir/linear.ts";
import type { Loop, Statement } from "../../ir/program.ts";
import { needsOf, type Spmd, type Stages } from "../../ir/spmd.ts";
import { allStatements, assignedIn } from "../../ir/statement.ts";
import type { GridNames } from "./grid-names.ts";
import { endsOf, offsetOf, owned, stretchOf } from "./stretch.ts";

export interface LoopBounds {
  /** Index, first, last and step of each loop to write: two under CYCLIC(k), for the blocks and within one. */
  readonly headers: readonly [string, string, string, string][];
  /** The pins that hold in every trip, and so need no test. */
  readonly ensured: Home;
}

/** A loop's bounds, cut down to the trips in which this rank computes, sends or receives. */
export function boundsOf(loop: Loop, spmd: Spmd, stages: ReadonlyMap<Statement, Stages>, names: GridNames): LoopBounds {
  const { index } = loop;
  const [first, last, step] = [loop.first, loop.last, loop.step].map((bound) => names.printer.expression(bound));
  const inside = allStatements(loop.body);
  const needs = inside
    .flatMap((statement) => stages.get(statement) ?? [])
    .flatMap(({ sends }) => sends.flatMap(needsOf));
  const participants: Home[] = [
    ...inside.flatMap((statement) => ("body" in statement ? [] : (spmd.executors.get(statement)?.homes ?? []))),
    ...needs.flatMap(({ element, readers }) => [ownersOf(element, spmd.layouts.get(element.array)!), ...readers]),
    ...spmd.combines.flatMap((combine) => (inside.includes(combine.loop) ? [[]] : [])),
  ];
  const changing = assignedIn(loop.body);
  const offsetFor = (pin: Pin): Linear | undefined =>
    scalarsOfLinear(pin.position).some((variable) => changing.has(variable)) ? undefined : offsetOf(pin, index, names);
  const whole = stretchOf(loop, names);
  const ordered = ([low, high]: string[]): [string, string] => (step === "-1" ? [high, low] : [low, high]);

  for (const pin of whole ? (participants[0] ?? []) : []) {
    const offset = offsetFor(pin);
    const gaps = participants.map((home) => gapTo(pin, home));
    if (!offset || !gaps.every((gap) => gap !== undefined)) continue;
    const [least, most] = [Math.min(...gaps), Math.max(...gaps)];
    const ensured = least === most ? [pin] : [];
    const deal = names.dealOf(pin.axis);
    const part =
      !(deal.cyclic && step === "-1") && owned(whole!, pin, scaleLinear(offset, 1, least), 0, names, most - least);
    if (part)
      return { headers: [[index.name, ...ordered(endsOf(part, names)), deal.cyclic ? `${part.step}` : step]], ensured };
    if (step !== "1" || least !== most) continue;
    const block = names.atom(`${index.name}_block`);
    const within = {
      low: [...whole!.low, block],
      high: [...whole!.high, scaleLinear(block, 1, deal.block - 1)],
      step: 1,
    };
    const start = names.linear(addLinear(names.start(deal, 0), offset, -1));
    return {
      headers: [
        [`${index.name}_block`, start, last, `${deal.block * deal.size}`],
        [index.name, ...endsOf(within, names), step],
      ],
      ensured,
    };
  }
  return { headers: [[index.name, first, last, step]], ensured: [] };
}

/** The pins of a home that are not already known to hold. */
export const unsettled = (home: Home, known: Home): Home => home.filter((pin) => !contains([pin], known));
