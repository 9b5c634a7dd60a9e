import type { Printer } from "../../ir/print.ts";
import { needsOf, type Fetch } from "../../ir/spmd.ts";

const MOST_NAMED = 6;

/** "a, b and c". A long list ends in a count. */
export function inWords(items: readonly string[]): string {
  const distinct = [...new Set(items)];
  const named =
    distinct.length > MOST_NAMED
      ? [...distinct.slice(0, MOST_NAMED - 1), `${distinct.length - MOST_NAMED + 1} more`]
      : distinct;
  return new Intl.ListFormat("en-GB").format(named);
}

export const referencesInWords = (fetches: readonly Fetch[], printer: Printer): string =>
  inWords(fetches.flatMap(needsOf).map(({ element }) => printer.expression(element)));
