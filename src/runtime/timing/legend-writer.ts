import { subscripted, subscriptsAt } from "../../ir/array.ts";
import { elementPayload, UNLISTED_PAYLOAD, type Legend } from "../../ir/legend.ts";
import { formatRange } from "../../ir/range.ts";
import type { Spmd } from "../../ir/spmd.ts";
import type { Message, Part } from "../../plan/message.ts";

/** Later messages are described by their references alone. */
const MOST_PAYLOADS = 20_000;
const MOST_BOXES_SHOWN = 6;

/** Numbers the origins and payloads of messages as they are first sent. */
export class LegendWriter {
  readonly legend: Legend & { origins: (readonly number[])[]; payloads: string[] };
  private readonly origins = new Map<string, number>();
  private readonly payloads = new Map<string, number>();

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
    if (!this.payloads.has(text)) this.payloads.set(text, this.legend.payloads.push(text) - 1);
    return this.payloads.get(text)!;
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
