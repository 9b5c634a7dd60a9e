import { max } from "d3";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import type { Measurement } from "../../scenario/measure.ts";
import { formatSeconds } from "../../scenario/quantities.ts";
import type { Outcome } from "../../worker/lane.ts";
import { Bar } from "../chart/Bar.tsx";
import { refusalOf } from "../runs/status.ts";
import { resultOf } from "./batches.ts";

export interface Trial {
  readonly name: string;
  readonly chosen: boolean;
  readonly onPick: () => void;
  /** One for each of the table's columns. */
  readonly cells: readonly ReactNode[];
  readonly outcome: Outcome<Measurement> | undefined;
}

interface Props {
  readonly label: string;
  /** The first is over the names. */
  readonly columns: readonly string[];
  readonly trials: readonly Trial[];
  /** What the bars show; by default the simulated time. */
  readonly bars?: {
    readonly title: string;
    readonly of: (measurement: Measurement) => number;
    readonly format: (value: number) => string;
  };
}

const TIMES: Props["bars"] & {} = { title: "simulated", of: ({ time }) => time, format: formatSeconds };

/** Runs to choose from, each with a bar that appears when it has been simulated. */
export function Trials({ label, columns, trials, bars = TIMES }: Props): ReactNode {
  const values = trials.map(({ outcome }) => resultOf(outcome) && bars.of(resultOf(outcome)!));
  const longest = max(values, (value) => value) || 1;
  return (
    <table className="table picks" aria-label={label} aria-busy={trials.some(({ outcome }) => !outcome)}>
      <thead>
        <tr>
          {columns.map((name, at) => (
            <th key={name} scope="col" className={at > 0 ? "number" : undefined}>
              {name}
            </th>
          ))}
          <th scope="col" className="bars">
            {bars.title}
          </th>
        </tr>
      </thead>
      <tbody>
        {trials.map(({ name, chosen, onPick, cells, outcome }, row) => (
          <tr key={name}>
            <th scope="row">
              <button type="button" aria-pressed={chosen} onClick={onPick}>
                {name}
              </button>
            </th>
            {cells.map((cell, at) => (
              <td key={at} className="number">
                {cell}
              </td>
            ))}
            <td>
              {values[row] !== undefined ? (
                <Bar share={values[row] / longest} colour={chosen ? "var(--accent)" : undefined}>
                  {bars.format(values[row])}
                </Bar>
              ) : outcome ? (
                <span className="refusal">{refusalOf(outcome)}</span>
              ) : (
                <LoaderCircle size={12} className="spinner" role="img" aria-label="running" />
              )}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
