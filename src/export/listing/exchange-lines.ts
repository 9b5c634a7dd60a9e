import type { Fetch, Spmd } from "../../ir/spmd.ts";
import type { GridNames } from "./grid-names.ts";
import { joined, sameStretch, tripletOf } from "./stretch.ts";
import { transfersOf, type Direction, type Transfer } from "./transfers.ts";

export interface ExchangeLine {
  readonly tests: readonly string[];
  readonly data: string;
  readonly peer: string;
  readonly references: number[];
}

/** One line for each peer of a fetch: the parts of a message are separated by commas, and unions are written ∪. */
export function exchangeLines(
  fetch: Pick<Fetch, "parts">,
  direction: Direction,
  { layouts }: Spmd,
  names: GridNames,
): ExchangeLine[] {
  const lines = new Map<string, { first: Transfer; parts: Transfer[][]; references: number[] }>();
  fetch.parts.forEach((needs, part) => {
    for (const need of needs) {
      const layout = layouts.get(need.element.array)!;
      for (const transfer of need.readers.flatMap((home) => transfersOf(need, home, layout, direction, names))) {
        const key = JSON.stringify([transfer.tests, transfer.peer]);
        if (!lines.has(key)) lines.set(key, { first: transfer, parts: fetch.parts.map(() => []), references: [] });
        const line = lines.get(key)!;
        line.parts[part] = absorb(line.parts[part], transfer);
        line.references.push(need.reference);
      }
    }
  });
  const section = ({ array, subscripts, qualifier }: Transfer): string => {
    const text = names.printer.section(
      array,
      subscripts.map((stretch) => tripletOf(stretch, names)),
    );
    return qualifier ? `[${text}${qualifier}]` : text;
  };
  return [...lines.values()].map(({ first, parts, references }) => {
    const data = parts
      .filter((part) => part.length > 0)
      .map((part) => part.map(section).join(" ∪ "))
      .join(", ");
    return { tests: first.tests, data, peer: first.peer, references };
  });
}

/** Adds a section to a union, as part of a known one if together they are still a box. */
function absorb(known: readonly Transfer[], transfer: Transfer): Transfer[] {
  for (const [at, other] of known.entries()) {
    const [d = 0, another] = [...other.subscripts.keys()].filter(
      (i) => !sameStretch(other.subscripts[i], transfer.subscripts[i]),
    );
    const both =
      another === undefined &&
      other.qualifier === transfer.qualifier &&
      joined(other.subscripts[d], transfer.subscripts[d]);
    if (both) return absorb(known.toSpliced(at, 1), { ...other, subscripts: other.subscripts.with(d, both) });
  }
  return [...known, transfer];
}
