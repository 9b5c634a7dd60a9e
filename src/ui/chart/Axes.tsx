import type { ReactNode } from "react";
import { LETTER_WIDTH, type Frame } from "./frame.ts";
import type { Plot } from "./plot.ts";

interface Props {
  readonly plot: Plot;
  readonly frame: Frame;
}

export function Axes({ plot, frame }: Props): ReactNode {
  const { x, y, xTicks, yTicks, left, right, top, bottom } = frame;
  return (
    <g className="chart-axes" aria-hidden>
      {yTicks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick)})`}>
          <line x1={left} x2={right} />
          <text x={left - 7} dy="0.35em" textAnchor="end">
            {plot.y.format(tick)}
          </text>
        </g>
      ))}
      {xTicks.map((tick) => (
        <g key={tick} transform={`translate(${x(tick)} ${bottom})`}>
          <line y2={4} className="chart-base" />
          <text y={16} textAnchor="middle">
            {plot.x.format(tick)}
          </text>
        </g>
      ))}
      <line x1={left} x2={right} y1={bottom} y2={bottom} className="chart-base" />
      <text x={12} y={15} className="chart-title">
        {plot.y.title}
      </text>
      <text x={(left + right) / 2} y={bottom + 32} textAnchor="middle" className="chart-title">
        {plot.x.title}
      </text>
      {plot.bands && (
        <text x={left - 7} y={top - 7} textAnchor="end">
          {plot.bands.title}
        </text>
      )}
    </g>
  );
}

/** A ribbon above the plot, with a rule down from each of its joints. */
export function Bands({ plot: { bands, x: axis }, frame: { x, right, top, bottom } }: Props): ReactNode {
  return bands?.stretches.map(({ from, name }, index, all) => {
    const start = x(from);
    const width = (index + 1 < all.length ? x(all[index + 1].from) : right) - start;
    const letters = Math.floor((width - 4) / (0.9 * LETTER_WIDTH));
    return (
      <g key={index} className="chart-band" transform={`translate(${start} ${top - 19})`}>
        <title>{`${bands.title}: ${name}${index > 0 ? `, from about ${axis.format(Number(from.toPrecision(2)))}` : ""}`}</title>
        <rect x={1} width={Math.max(width - 2, 1)} height={16} rx={3} />
        <text x={width / 2} y={12} textAnchor="middle">
          {name.length <= letters ? name : letters > 2 && `${name.slice(0, letters - 1)}…`}
        </text>
        {index > 0 && <line y2={bottom - top + 19} />}
      </g>
    );
  });
}
