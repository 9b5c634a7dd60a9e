import { scaleLinear, type ScaleLinear } from "d3";
import type { Trace } from "../../simulator/trace.ts";
import type { Point, Size } from "../network/layouts/layout.ts";
import type { Interval } from "../playback/clock.ts";

/** Room for rank labels on the left and the time axis below, in pixels. */
export const MARGINS = { left: 34, right: 10, top: 4, bottom: 20 } as const;

/** A run that takes less of the width than this is shown again, magnified, in the room that it leaves. */
const SLIVER = 0.22;
/** Round the magnified copy, in pixels: room for the funnel and its rank labels, its title and its axis. */
const INSET_MARGINS = { left: 62, right: 8, top: 20, bottom: 26 } as const;

export type LinearScale = ScaleLinear<number, number>;

export interface Plot {
  /** From seconds to pixels. */
  readonly x: LinearScale;
  /** From a rank to the top of its row. */
  readonly y: LinearScale;
}

/** Where things go in a timeline. */
export interface Geometry {
  readonly main: Plot;
  /** The magnified copy of a short run. */
  readonly inset?: Plot;
}

export function geometryOf(
  { time, ranks }: Pick<Trace, "time" | "ranks">,
  size: Size,
  [from, to]: Interval,
  rankWindow: Interval,
): Geometry {
  const [right, bottom] = [size.width - MARGINS.right, size.height - MARGINS.bottom];
  const { top } = MARGINS;
  const visible = rankWindow.map((share) => share * ranks);
  const main = { x: scaleLinear([from, to], [MARGINS.left, right]), y: scaleLinear(visible, [top, bottom]) };
  const across = [Math.round(main.x(time)) + INSET_MARGINS.left, right - INSET_MARGINS.right];
  const down = [top + INSET_MARGINS.top, bottom - INSET_MARGINS.bottom];
  const sliver = time > from && time < (to - from) * SLIVER;
  const room = across[1] - across[0] > 100 && down[1] - down[0] > 40;
  return {
    main,
    inset: sliver && room ? { x: scaleLinear([0, time], across), y: scaleLinear(visible, down) } : undefined,
  };
}

export function holds({ x, y }: Plot, [across, down]: Point): boolean {
  const [[left, right], [top, bottom]] = [x.range(), y.range()];
  return across >= left && across < right && down >= top && down < bottom;
}

/** The plot that a point belongs to. The inset's own axis and its surroundings count as the inset. */
export function plotAt({ main, inset }: Geometry, [across, down]: Point): Plot {
  return inset && across >= inset.x.range()[0] - INSET_MARGINS.left / 2 && down < main.y.range()[1] ? inset : main;
}
