import { extentOf, storageOrder } from "../ir/array.ts";
import { coordinateOf, type Layout } from "../ir/layout.ts";
import { linearize } from "../ir/linear.ts";
import type { ArrayVariable } from "../ir/program.ts";
import { clip } from "../ir/range.ts";
import { combinations, countOf, unite, type Box, type Section } from "../ir/section.ts";
import type { Fetch, Need, Spmd } from "../ir/spmd.ts";
import { BYTES } from "../ir/value.ts";
import { deal } from "./deal.ts";
import { inSendingOrder, type Message } from "./message.ts";
import { Nest, type NestShape, type Scalars } from "./nest.ts";
import { lowestAlike, type Teams } from "./teams.ts";

interface Draft {
  readonly references: Set<number>;
  /** For each part of the fetch. */
  readonly boxes: Box[][];
}

type Placement = Pick<Spmd, "program" | "ranks" | "layouts">;

/** The messages that meet some needs directly: what each rank reads, cut up by who owns it. */
export class SectionMessages {
  readonly shapes: readonly NestShape[];
  private readonly readings: readonly { part: number; need: Need; shape: NestShape; nest: Nest; family: number }[];
  private readonly parts: Fetch["parts"];
  private readonly placement: Placement;
  private readonly teams: Teams;

  constructor(parts: Fetch["parts"], placement: Placement, teams: Teams) {
    [this.parts, this.placement, this.teams] = [parts, placement, teams];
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
          return { part, need, shape, nest: new Nest(shape), family: teams.familyOf(home.map(({ axis }) => axis)) };
        }),
      ),
    );
    this.shapes = this.readings.map(({ shape }) => shape);
  }

  messagesFor(scalars: Scalars): Message[] {
    const { ranks, layouts } = this.placement;
    const drafts = new Map<number, Draft>();
    for (const { part, need, shape, nest, family } of this.readings) {
      const { array } = need.element;
      const layout = layouts.get(array)!;
      nest.forEachBox(new Map(scalars), (lowestReader) => {
        const ranges = array.dimensions.map(({ lower, upper }, d) =>
          nest.image(shape.subscripts[d]).flatMap((range) => clip(range, lower, upper) ?? []),
        );
        const readers = family === 0 ? [lowestReader] : this.teams.membersOf(family + lowestReader);
        for (const { owner, box } of combinations(ranges).flatMap((whole) => cutByOwner(whole, layout))) {
          for (const target of readers) {
            const source = senderFor(target, owner, layout);
            if (source === target) continue;
            const pair = source * ranks + target;
            if (!drafts.has(pair)) drafts.set(pair, { references: new Set(), boxes: this.parts.map(() => []) });
            drafts.get(pair)!.references.add(need.reference);
            drafts.get(pair)!.boxes[part].push(box);
          }
        }
      });
    }
    return inSendingOrder(
      [...drafts].map(([pair, draft]) => messageOf(pair, draft, this.parts, this.placement)),
      ranks,
    );
  }
}

/** Of an element's replicas, the one in the reader's own row or column sends it. `owner` is the lowest of them. */
export const senderFor = (reader: number, owner: number, { axes }: Layout): number =>
  reader - lowestAlike(reader, axes) + owner;

function cutByOwner(whole: Box, { axes }: Layout): { owner: number; box: Box }[] {
  let pieces = [{ owner: 0, box: whole }];
  for (const axis of axes) {
    const { dimension, scale, offset, stride } = axis;
    pieces = pieces.flatMap(({ owner, box }) =>
      scale === 0
        ? { owner: owner + stride * coordinateOf(offset, axis), box }
        : deal(box[dimension], scale, offset, axis).map(({ coordinate, range }) => ({
            owner: owner + stride * coordinate,
            box: box.with(dimension, range),
          })),
    );
  }
  return pieces;
}

function messageOf(pair: number, { references, boxes }: Draft, needs: Fetch["parts"], spmd: Placement): Message {
  const parts = boxes.flatMap((list, part) =>
    list.length > 0 ? { array: needs[part][0].element.array, elements: unite(list) } : [],
  );
  return {
    source: Math.floor(pair / spmd.ranks),
    target: pair % spmd.ranks,
    bytes: parts.reduce((bytes, { array, elements }) => bytes + countOf(elements) * BYTES[array.type], 0),
    packed: parts.length > 1 || !isContiguous(parts[0].elements, parts[0].array, spmd),
    references: [...references],
    parts,
  };
}

/** Whether the section is one stretch of its owner's memory, which holds only the owner's own elements. */
function isContiguous(section: Section, array: ArrayVariable, { program, layouts }: Placement): boolean {
  const order = storageOrder(array, program.language);
  const spanned = order.slice(0, order.findLastIndex((d) => section[0][d].count > 1) + 1);
  return (
    section.length === 1 &&
    spanned.every((d, i) => {
      const { count, step } = section[0][d];
      const axis = layouts.get(array)!.axes.find(({ dimension, scale }) => dimension === d && scale !== 0);
      const isDense = step === (axis?.block === 1 ? axis.size : 1) || count === 1;
      return isDense && (i === spanned.length - 1 || (!axis && count === extentOf(array.dimensions[d])));
    })
  );
}
