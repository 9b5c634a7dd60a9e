import Papa from "papaparse";
import type { Measurement } from "./measure.ts";
import { SIZE_PREFIX, type Growth, type SweepPoint, type Variation } from "./sweep.ts";
import { parseDefine } from "./typed-values.ts";

export const MEASURES = {
  speedup: ({ serialTime, time }: Measurement): number => serialTime / time,
  time: ({ time }: Measurement): number => time,
  efficiency: ({ serialTime, time, ranks }: Measurement): number => serialTime / time / ranks,
  messages: ({ messages }: Measurement): number => messages,
  bytes: ({ bytes }: Measurement): number => bytes,
};

export type SweepRow = Record<string, string | number | boolean | null>;

const finite = (value: number | undefined): number | null => (Number.isFinite(value) ? value! : null);

/** One point with its measurement, or with the reason why it has none. Sizes keep their prefix, so no names clash. */
export function sweepRow(
  { variations, growth }: { readonly variations: readonly Variation[]; readonly growth: Growth },
  { values, change }: SweepPoint,
  outcome: Measurement | string,
): SweepRow {
  const measured = typeof outcome === "string" ? undefined : outcome;
  const grown = growth.sizes.map((text) => parseDefine(text).name);
  return {
    ...Object.fromEntries(variations.map(({ name, numeric }, at) => [name, numeric ? Number(values[at]) : values[at]])),
    ...Object.fromEntries(
      change.defines
        ?.filter(({ name }) => grown.includes(name))
        .map(({ name, value }) => [SIZE_PREFIX + name, Number(value)]) ?? [],
    ),
    procs: change.procs ?? measured?.ranks ?? null,
    ...Object.fromEntries(Object.entries(MEASURES).map(([name, of]) => [name, finite(measured && of(measured))])),
    serialTime: measured?.serialTime ?? null,
    estimate: measured?.estimate?.time ?? null,
    guessed: measured?.estimate?.guessed ?? null,
    error: typeof outcome === "string" ? outcome : null,
  };
}

/** Text that a spreadsheet would take for a formula gets an apostrophe before it. */
export function formatCsv(rows: readonly SweepRow[]): string {
  return `${Papa.unparse([...rows], { escapeFormulae: /^[=+\-@\t\r]/, newline: "\n" })}\n`;
}
