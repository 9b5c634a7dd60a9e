import { formatCount } from "../scenario/quantities.ts";
import type { Trace } from "../simulator/trace.ts";
import { printTable } from "./report.ts";

/** How many messages cross how many links, with a column for each trace. */
export function printHops(titles: readonly string[], traces: readonly Trace[]): void {
  const histograms = traces.map(({ totals }) => totals.messagesByHops);
  const longest = Math.max(...histograms.map((counts) => counts.findLastIndex((count) => count > 0)));
  const rows = Array.from({ length: longest }, (_, index) => [
    String(index + 1),
    ...histograms.map((counts) => formatCount(counts[index + 1] ?? 0)),
  ]);
  console.log();
  printTable([["hops", ...titles], ...rows]);
}
