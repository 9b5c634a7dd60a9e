import { format } from "d3-format";

const prefixed = format(".3~s");

/** Three significant digits and an SI prefix, as in "1.25 ms". */
export function formatQuantity(value: number, unit: string): string {
  return prefixed(value).replace(/(\D?)$/, ` $1${unit}`);
}

/** Long times stay in seconds: nobody reads kiloseconds. */
export function formatSeconds(seconds: number): string {
  return seconds >= 999.5 ? `${formatCount(seconds)} s` : formatQuantity(seconds, "s");
}

export function formatBytes(bytes: number): string {
  return formatQuantity(bytes, "B");
}

export const formatCount: (count: number) => string = format(",d");

export function formatRatio(ratio: number): string {
  return Number.isFinite(ratio) ? `${format(",.3~r")(ratio)}×` : "–";
}
