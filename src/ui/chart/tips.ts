import { sort } from "d3";
import type { Tip } from "../playback/tips.ts";
import type { Pointed } from "./frame.ts";
import { describeValue, heightAt, type Plot } from "./plot.ts";

/** Of the curve under the pointer or, between curves, of them all from the top down. */
export function tipOf({ x, y, xs, series: all, floor }: Plot, { index, series }: Pointed): Tip {
  const place = x.format(xs[index]);
  const row = (name: string, value?: number | null): Tip["rows"] =>
    typeof value === "number" ? [[name, y.format(value)]] : [];
  const floorRow = floor ? row(floor.name, floor.values[index]) : [];
  if (!series) {
    const present = sort(
      all.filter((each) => heightAt(each, index) !== null),
      (each) => -heightAt(each, index)!,
    );
    const rows = present.map((each) => [each.name, describeValue(each, index, y)] as const);
    return { key: place, colour: "var(--surface)", title: place, rows: [...rows, ...floorRow] };
  }
  return {
    key: `${series.name} ${place}`,
    colour: series.colour ?? "var(--text)",
    title: `${series.name} at ${place}`,
    detail: () => series.notes?.[index] ?? "",
    rows: [[y.title, describeValue(series, index, y)], ...row("model", series.model?.[index]), ...floorRow],
  };
}
