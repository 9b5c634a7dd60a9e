import { extentOf, storageOrder } from "../../ir/array.ts";
import { coordinateOf, type Layout } from "../../ir/layout.ts";
import { linearize } from "../../ir/linear.ts";
import type { ArrayVariable } from "../../ir/program.ts";
import { clip } from "../../ir/range.ts";
import { combinations, countOf, unite, type Box, type Section } from "../../ir/section.ts";
import type { Fetch, Spmd } from "../../ir/spmd.ts";
import { BYTES } from "../../ir/value.ts";
import { deal } from "./deal.ts";
import { inSendingOrder, type Message } from "./message.ts";
import { Nest, type NestShape } from "./nest.ts";
import { Planner } from "./planner.ts";
import { lowestAlike, type Teams } from "./teams.ts";

interface Draft {
  readonly references: Set<number>;
  /** For each part of the fetch. */
  readonly boxes: Box[][];
}

/** Plans the messages of a fetch: what each rank reads, cut up by who owns it. */
export function sectionPlanner(fetch: Fetch, spmd: Spmd, teams: Teams): Planner<Message[]> {
  const { ranks } = spmd;
  const readings = fetch.parts.flatMap((needs, part) =>
    needs.flatMap(({ reference, element: { array, subscripts }, readers, loops, guards }) =>
      readers.map((home) => {
        const shape: NestShape = { loops, home, guards, subscripts: subscripts.map(linearize), exact: false };
        return {
          part,
          reference,
          array,
          shape,
          nest: new Nest(shape),
          family: teams.familyOf(home.map(({ axis }) => axis)),
        };
      }),
    ),
  );
  return new Planner(
    readings.map(({ shape }) => shape),
    (scalars) => {
      const drafts = new Map<number, Draft>();
      for (const { part, reference, array, shape, nest, family } of readings) {
        const layout = spmd.layouts.get(array)!;
        nest.forEachBox(new Map(scalars), (lowestReader) => {
          const ranges = array.dimensions.map(({ lower, upper }, d) =>
            nest.image(shape.subscripts[d]).flatMap((range) => clip(range, lower, upper) ?? []),
          );
          for (const { owner, box } of combinations(ranges).flatMap((whole) => cutByOwner(whole, layout))) {
            for (const target of teams.membersOf(family + lowestReader)) {
              const source = senderFor(target, owner, layout);
              if (source === target) continue;
              const pair = source * ranks + target;
              if (!drafts.has(pair)) drafts.set(pair, { references: new Set(), boxes: fetch.parts.map(() => []) });
              drafts.get(pair)!.references.add(reference);
              drafts.get(pair)!.boxes[part].push(box);
            }
          }
        });
      }
      return inSendingOrder(
        [...drafts].map(([pair, draft]) => messageOf(pair, draft, fetch, spmd)),
        ranks,
      );
    },
  );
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

function messageOf(pair: number, { references, boxes }: Draft, fetch: Fetch, spmd: Spmd): Message {
  const parts = boxes.flatMap((list, part) =>
    list.length > 0 ? { array: fetch.parts[part][0].element.array, elements: unite(list) } : [],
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
function isContiguous(section: Section, array: ArrayVariable, { program, layouts }: Spmd): boolean {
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
