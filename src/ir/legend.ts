import { subscripted, subscriptsAt } from "./array.ts";
import type { Span } from "./diagnostic.ts";
import type { Dimension, Program } from "./program.ts";
import type { Section } from "./section.ts";

/** Leads from the origin and payload numbers of a program's messages back to its source. Plain data. */
export interface Legend {
  readonly language: Program["language"];
  /** Numbered alike whichever passes ran. A combined scalar has no dimensions. */
  readonly references: readonly {
    readonly span: Span;
    readonly name: string;
    readonly dimensions: readonly Dimension[];
  }[];
  /** For each origin, the references that its messages serve. Origin i is reference i alone, as far as those go. */
  readonly origins: readonly (readonly number[])[];
  readonly payloads: readonly string[];
  /** The elements of each payload. Null once so many are listed that there is no room for more. */
  readonly cargoes: readonly (readonly Cargo[] | null)[];
}

/** What a message holds of one array. */
export interface Cargo {
  readonly name: string;
  readonly section: Section;
  /** Only these of the elements, counted box by box in storage order: the first, and one past the last. */
  readonly slice?: readonly [number, number];
}

export const UNLISTED_PAYLOAD = -1;

/** A lone element needs no entry in the table: its address is the payload. */
export const elementPayload = (address: number): number => (address < 2 ** 31 - 2 ? -2 - address : UNLISTED_PAYLOAD);

/** Negative unless the payload is a lone element. */
export const addressIn = (payload: number): number => -2 - payload;

/** What a message carries, such as "a(2:63, 17)". */
export function describePayload(legend: Legend, origin: number, payload: number): string {
  if (payload >= 0) return legend.payloads[payload];
  const references = legend.origins[origin].map((reference) => legend.references[reference]);
  if (payload === UNLISTED_PAYLOAD) return `part of ${[...new Set(references.map(({ name }) => name))].join(", ")}`;
  return subscripted(
    references[0].name,
    subscriptsAt(references[0], legend.language, addressIn(payload)),
    legend.language,
  );
}
