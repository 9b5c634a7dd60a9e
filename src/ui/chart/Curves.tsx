import { area, line, sort } from "d3";
import type { ReactNode } from "react";
import { fits, type Frame } from "./frame.ts";
import { hasEstimates, type Plot, type Series, type Values } from "./plot.ts";

interface Props {
  readonly plot: Plot;
  readonly frame: Frame;
  readonly pointed?: string;
  readonly allModels: boolean;
}

export function Curves({ plot, frame: { x, y, bottom }, pointed, allModels }: Props): ReactNode {
  const { xs, floor } = plot;
  const across = (_: unknown, index: number): number => x(xs[index]);
  const down = (value: number | null): number => y(value!);
  const drawn = (value: number | null): boolean => fits(value, plot.y);
  const pathOf = (values: Values): string | undefined => line(across, down).defined(drawn)(values) ?? undefined;
  const depthOf = ({ name, colour }: Series): number => (name === pointed ? 2 : colour ? 1 : 0);

  return (
    <g aria-hidden>
      {floor && (
        <g className="chart-floor">
          <path d={area(across, bottom, down).defined(drawn)(floor.values) ?? undefined} />
          <path d={pathOf(floor.values)} />
        </g>
      )}
      {sort(plot.series, depthOf).map((series) => {
        const { name, values, model, colour, dashed, scattered } = series;
        const forward = depthOf(series) > 0;
        // A value with no neighbour makes no line.
        const dotted = (index: number): boolean =>
          (forward && !dashed) || ![index - 1, index + 1].some((at) => values[at]);
        return (
          <g
            key={name}
            className="chart-curve"
            data-forward={forward}
            data-pointed={name === pointed}
            style={{ color: colour }}
          >
            {model && (forward || allModels || hasEstimates(series)) && (
              <path d={pathOf(model)} className="chart-model" />
            )}
            {!scattered && <path d={pathOf(values)} className={dashed ? "chart-model" : undefined} />}
            {values.map(
              (value, index) =>
                drawn(value) && dotted(index) && <circle key={index} cx={x(xs[index])} cy={down(value)} r={2.2} />,
            )}
          </g>
        );
      })}
    </g>
  );
}
