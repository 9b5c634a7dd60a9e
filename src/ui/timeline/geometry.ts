import { scaleLinear, type ScaleLinear } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Size } from "../network/layouts/layout.ts";
import type { Interval } from "../playback/clock.ts";

/** Room for rank labels on the left and the time axis below, in pixels. */
export const MARGINS = { left: 34, right: 10, top: 4, bottom: 20 } as const;

const TALLEST_ROW = 56;
/** A run that takes less of the width than this is shown again, magnified, in the room that it leaves. */
const SLIVER = 0.2;
const INSET_GAP = 0.09;

export type LinearScale = ScaleLinear<number, number>;

/** Where things go in a timeline. */
export interface Geometry {
  /** From seconds to pixels. */
  readonly x: LinearScale;
  /** Likewise, for the magnified copy of a short run. */
  readonly inset?: LinearScale;
  /** From a rank to the top of its row. */
  readonly y: LinearScale;
}

export function geometryOf(
  { time, ranks }: Pick<Trace, "time" | "ranks">,
  size: Size,
  [from, to]: Interval,
  rankWindow: Interval,
): Geometry {
  const [left, right] = [MARGINS.left, size.width - MARGINS.right];
  const bottom = size.height - MARGINS.bottom;
  const x = scaleLinear([from, to], [left, right]);
  const visible = rankWindow.map((share) => share * ranks);
  const top = Math.max(MARGINS.top, bottom - ranks * TALLEST_ROW);
  const short = time > from && time < (to - from) * SLIVER;
  return {
    x,
    y: scaleLinear(visible, [top, bottom]),
    inset: short ? scaleLinear([0, time], [Math.round(x(time) + (right - left) * INSET_GAP), right]) : undefined,
  };
}

/** The scale that holds at a horizontal position. */
export function scaleAt({ x, inset }: Geometry, pixel: number): LinearScale {
  return inset && pixel >= inset.range()[0] ? inset : x;
}
