import { linkHorizontal } from "d3";
import type { KeyboardEvent, MouseEvent, ReactNode } from "react";
import { fits, type Frame } from "./frame.ts";
import { heightAt, type Plot, type Series } from "./plot.ts";
import { spread } from "./spread.ts";

interface Props {
  readonly plot: Plot;
  readonly frame: Frame;
  readonly pointed?: string;
  readonly onPoint: (name?: string) => void;
  readonly onPick?: (series: Series, event: MouseEvent | KeyboardEvent) => void;
}

/** In pixels. */
const LINE = 14;
const LEAD = 16;

/** The legend: each name stands at the end of its curve, because a dozen colours could not be told apart. */
export function Labels({ plot, frame: { y, right, top, bottom }, pointed, onPoint, onPick }: Props): ReactNode {
  const named: readonly Series[] = [...plot.series, ...(plot.floor ? [plot.floor] : [])];
  const ends = named.map((series) => {
    const heights = plot.xs.map((_, index) => heightAt(series, index));
    const last = heights.findLast((value) => fits(value, plot.y));
    return { down: last === undefined ? bottom : y(last), atEdge: last === heights.at(-1) };
  });
  const [least, most] = [top - 9, bottom + 14];
  const gap = Math.min(LINE, (most - least) / (named.length - 1));
  const places = spread(
    ends.map(({ down }) => down),
    gap,
    [least, most],
  );

  return named.map((series, index) => {
    const { name, colour } = series;
    const pick = series === plot.floor ? undefined : onPick;
    const leader = linkHorizontal()({ source: [right + 2, ends[index].down], target: [right + LEAD, places[index]] });
    return (
      <g
        key={name}
        className="chart-label"
        data-forward={colour !== undefined || name === pointed}
        data-floor={series === plot.floor}
        style={{ color: colour, fontSize: Math.min(11.5, gap - 0.5) }}
        onPointerEnter={() => onPoint(name)}
        onPointerLeave={() => onPoint()}
      >
        {ends[index].atEdge && <path d={leader ?? undefined} />}
        <text
          x={right + LEAD + 3}
          y={places[index]}
          dy="0.35em"
          {...(pick && {
            role: "button",
            tabIndex: 0,
            onFocus: () => onPoint(name),
            onBlur: () => onPoint(),
            onClick: (event) => pick(series, event),
            onKeyDown: (event) => ["Enter", " "].includes(event.key) && pick(series, event),
          })}
        >
          {name}
        </text>
      </g>
    );
  });
}
