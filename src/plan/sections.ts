import { extentOf, storageOrder } from "../ir/array.ts";
import { coordinateOf, type Layout } from "../ir/layout.ts";
import { linearize } from "../ir/linear.ts";
import type { ArrayVariable } from "../ir/program.ts";
import { clip, type Range } from "../ir/range.ts";
import { countOf, unite, type Box, type Section } from "../ir/section.ts";
import type { Fetch, Need, Spmd } from "../ir/spmd.ts";
import { BYTES } from "../ir/value.ts";
import { deal } from "./deal.ts";
import { inSendingOrder, type Message, type Part } from "./message.ts";
import type { NestShape } from "./levels.ts";
import { Nest, type Scalars } from "./nest.ts";
import { lowestAlike, type Teams } from "./teams.ts";

type Placement = Pick<Spmd, "program" | "ranks" | "layouts">;

/** One need, for one home of its readers. */
interface Reading {
  readonly part: number;
  readonly need: Need;
  readonly layout: Layout;
  readonly nest: Nest;
  readonly family: number;
}

/** A message in the making. Its boxes come in the order of the readings, and so part by part. */
interface Draft {
  readonly source: number;
  readonly target: number;
  readonly boxes: Box[];
  readonly readings: Reading[];
}

/** The messages that meet some needs directly: what each rank reads, cut up by who owns it. */
export class SectionMessages {
  readonly shapes: NestShape[] = [];
  private readonly readings: readonly Reading[];
  private readonly placement: Placement;
  private readonly teams: Teams;

  constructor(parts: Fetch["parts"], placement: Placement, teams: Teams) {
    [this.placement, this.teams] = [placement, teams];
    this.readings = parts.flatMap((needs, part) =>
      needs.flatMap((need) =>
        need.readers.map((home) => {
          const { loops, guards, element } = need;
          const shape: NestShape = {
            loops,
            home,
            guards,
            subscripts: element.subscripts.map(linearize),
            precision: "widest",
          };
          this.shapes.push(shape);
          return {
            part,
            need,
            layout: placement.layouts.get(element.array)!,
            nest: new Nest(shape),
            family: teams.familyOf(home.map(({ axis }) => axis)),
          };
        }),
      ),
    );
  }

  messagesFor(scalars: Scalars): Message[] {
    const { ranks } = this.placement;
    const drafts = new Map<number, Draft>();
    for (const reading of this.readings) {
      const { need, layout, nest, family } = reading;
      const add = (target: number, owner: number, box: Box): void => {
        const source = senderFor(target, owner, layout);
        if (source === target) return;
        const draft = drafts.get(source * ranks + target);
        if (!draft) drafts.set(source * ranks + target, { source, target, boxes: [box.slice()], readings: [reading] });
        draft?.boxes.push(box.slice());
        draft?.readings.push(reading);
      };
      let reader = 0;
      const cut = cutterOf(need.element.array, layout, nest, (owner, box) => {
        if (family === 0) add(reader, owner, box);
        else for (const target of this.teams.membersOf(family + reader)) add(target, owner, box);
      });
      nest.forEachBox(scalars, (lowestReader) => {
        reader = lowestReader;
        cut();
      });
    }
    return inSendingOrder(
      Array.from(drafts.values(), (draft) => this.messageOf(draft)),
      ranks,
    );
  }

  private messageOf({ source, target, boxes, readings }: Draft): Message {
    const parts: (Part & { elements: Section })[] = [];
    const references: number[] = [];
    let bytes = 0;
    for (let start = 0, end = 1; start < boxes.length; start = end++) {
      const { part, need, nest } = readings[start];
      while (readings[end]?.part === part) end++;
      const own = boxes.slice(start, end);
      const elements = nest.isDisjoint && readings[end - 1] === readings[start] ? own : unite(own);
      parts.push({ array: need.element.array, elements });
      bytes += countOf(elements) * BYTES[need.element.type];
    }
    for (const { need } of readings) if (!references.includes(need.reference)) references.push(need.reference);
    const packed = parts.length > 1 || !isContiguous(parts[0].elements, parts[0].array, this.placement);
    return { source, target, bytes, packed, references, parts, origin: undefined, payload: undefined };
  }
}

/** Of an element's replicas, the one in the reader's own row or column sends it. `owner` is the lowest of them. */
export const senderFor = (reader: number, owner: number, { axes }: Layout): number =>
  reader - lowestAlike(reader, axes) + owner;

/** Returns a function that cuts the image of the nest's current box by owner. The box that `found` sees is reused. */
function cutterOf(
  { dimensions }: ArrayVariable,
  { axes }: Layout,
  nest: Nest,
  found: (owner: number, box: Box) => void,
): () => void {
  const box: Range[] = [];
  const fixed = axes.reduce(
    (rank, axis) => rank + (axis.scale === 0 ? axis.stride * coordinateOf(axis.offset, axis) : 0),
    0,
  );
  const moving = axes.filter(({ scale }) => scale !== 0);
  const cutAlong = (a: number, owner: number): void => {
    if (a === moving.length) return found(owner, box);
    const { dimension, scale, offset, stride } = moving[a];
    const whole = box[dimension];
    for (const { coordinate, range } of deal(whole, scale, offset, moving[a])) {
      box[dimension] = range;
      cutAlong(a + 1, owner + stride * coordinate);
    }
    box[dimension] = whole;
  };
  const fill = (d: number): void => {
    if (d === dimensions.length) return cutAlong(0, fixed);
    for (const range of nest.image(d)) {
      const inside = clip(range, dimensions[d].lower, dimensions[d].upper);
      if (!inside) continue;
      box[d] = inside;
      fill(d + 1);
    }
  };
  return () => fill(0);
}

/** Whether the section is one stretch of its owner's memory, which holds only the owner's own elements. */
function isContiguous(section: Section, array: ArrayVariable, { program, layouts }: Placement): boolean {
  let isWholeSoFar = true;
  return (
    section.length === 1 &&
    storageOrder(array, program.language).every((d) => {
      const { count, step } = section[0][d];
      const axis = layouts.get(array)!.axes.find(({ dimension, scale }) => dimension === d && scale !== 0);
      const fits = count === 1 || (isWholeSoFar && step === (axis?.block === 1 ? axis.size : 1));
      isWholeSoFar &&= !axis && count === extentOf(array.dimensions[d]);
      return fits;
    })
  );
}
