import type { ReactNode } from "react";
import { describeValue, type Plot, type Series } from "./plot.ts";
import "./table.css";

interface Props {
  readonly plot: Plot;
  readonly onPick?: (x: number, series: Series) => void;
}

/** The numbers behind a chart. Each does what a click on its point does. */
export function PlotTable({ plot: { title, x, y, xs, series, floor }, onPick }: Props): ReactNode {
  const rows: readonly Series[] = [...series, ...(floor ? [floor] : [])];
  return (
    <div className="table-frame" tabIndex={0}>
      <table className="table" aria-label={title}>
        <thead>
          <tr>
            <th scope="col">{x.title}</th>
            {xs.map((value) => (
              <th key={value} scope="col" className="number">
                {x.format(value)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.name}>
              <th scope="row" style={{ color: row.colour }}>
                {row.name}
              </th>
              {xs.map((value, index) => (
                <td key={value} className="number" title={row.notes?.[index]}>
                  {onPick ? (
                    <button type="button" onClick={() => onPick(value, row)}>
                      {describeValue(row, index, y)}
                    </button>
                  ) : (
                    describeValue(row, index, y)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
