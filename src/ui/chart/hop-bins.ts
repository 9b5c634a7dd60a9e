import { max, range, sum } from "d3";

export interface HopBin {
  readonly least: number;
  readonly most: number;
  /** One for each run. */
  readonly counts: readonly number[];
}

const MOST_BINS = 12;

/** Equal bins from one hop to the longest route that any run takes. Each histogram is indexed by hops. */
export function binHops(histograms: readonly Float64Array[]): HopBin[] {
  const longest = max(histograms, (counts) => counts.findLastIndex((count) => count > 0)) ?? 0;
  const width = Math.max(1, Math.ceil(longest / MOST_BINS));
  return range(1, longest + 1, width).map((least) => ({
    least,
    most: Math.min(least + width - 1, longest),
    counts: histograms.map((counts) => sum(counts.subarray(least, least + width))),
  }));
}
