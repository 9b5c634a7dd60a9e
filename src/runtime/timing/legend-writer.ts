import { subscripted, subscriptsAt } from "../../ir/array.ts";
import { elementPayload, UNLISTED_PAYLOAD, type Cargo, type Legend } from "../../ir/legend.ts";
import { formatRange, rangeOf } from "../../ir/range.ts";
import type { Spmd } from "../../ir/spmd.ts";
import type { Message, Part } from "../../plan/message.ts";

/** Later messages are described by their references alone. */
const MOST_PAYLOADS = 20_000;
const MOST_BOXES_SHOWN = 6;
/** In all the cargoes together, which are copied from thread to thread. */
const MOST_BOXES_KEPT = 30_000;

/** Numbers the origins and payloads of messages as they are first sent. */
export class LegendWriter {
  readonly legend: Legend & { origins: (readonly number[])[]; payloads: string[]; cargoes: (Cargo[] | null)[] };
  private readonly origins = new Map<string, number>();
  private readonly payloads = new Map<string, number>();
  private boxesKept = 0;

  constructor({ program, references }: Spmd) {
    this.legend = {
      language: program.language,
      references: references.map(({ span, variable }) => ({
        span,
        name: variable.name,
        dimensions: variable.kind === "array" ? variable.dimensions : [],
      })),
      origins: references.map((_, reference) => [reference]),
      payloads: [],
      cargoes: [],
    };
  }

  originOf({ references }: Message): number {
    if (references.length === 1) return references[0];
    const key = references.join();
    if (!this.origins.has(key)) this.origins.set(key, this.legend.origins.push(references) - 1);
    return this.origins.get(key)!;
  }

  payloadOf({ parts, references }: Message): number {
    if (parts.length === 1 && typeof parts[0].elements === "number") return elementPayload(parts[0].elements);
    if (this.payloads.size >= MOST_PAYLOADS) return UNLISTED_PAYLOAD;
    const boxes = parts.flatMap((part) => this.boxesOf(part));
    const shown = boxes.length > MOST_BOXES_SHOWN ? [...boxes.slice(0, MOST_BOXES_SHOWN), "…"] : boxes;
    const text = shown.join(", ") || `partial ${this.legend.references[references[0]].name}`;
    const cargo = this.boxesKept < MOST_BOXES_KEPT ? parts.map((part) => this.cargoOf(part)) : null;
    // The text tells payloads apart unless it is abridged, or gives a slice's length alone.
    const key = shown === boxes && !parts.some(({ slice }) => slice) ? text : text + JSON.stringify(cargo);
    if (!this.payloads.has(key)) {
      this.payloads.set(key, this.legend.payloads.push(text) - 1);
      this.legend.cargoes.push(cargo);
      for (const { section } of cargo ?? []) this.boxesKept += section.length;
    }
    return this.payloads.get(key)!;
  }

  private cargoOf({ array, elements, slice }: Part): Cargo {
    if (typeof elements !== "number") return { name: array.name, section: elements, slice };
    const box = subscriptsAt(array, this.legend.language, elements).map((subscript) => rangeOf(subscript, 1, 1));
    return { name: array.name, section: [box] };
  }

  private boxesOf({ array, elements, slice }: Part): string[] {
    const { language } = this.legend;
    if (slice) return [`${slice[1] - slice[0]} of ${this.boxesOf({ array, elements }).join(" ∪ ")}`];
    if (typeof elements === "number")
      return [subscripted(array.name, subscriptsAt(array, language, elements), language)];
    return elements
      .slice(0, MOST_BOXES_SHOWN + 1)
      .map((box) => subscripted(array.name, box.map(formatRange), language));
  }
}
