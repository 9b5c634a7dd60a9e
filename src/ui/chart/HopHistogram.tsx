import { format, max, sum } from "d3";
import type { ReactNode } from "react";
import { formatCount } from "../../scenario/quantities.ts";
import type { Trace } from "../../simulator/trace.ts";
import { Bar } from "./Bar.tsx";
import { binHops } from "./hop-bins.ts";

interface Props {
  readonly runs: readonly { readonly name: string; readonly trace: Trace; readonly colour?: string }[];
}

/** How many messages cross how many links, with a column for each run. */
export function HopHistogram({ runs }: Props): ReactNode {
  const histograms = runs.map(({ trace }) => trace.totals.messagesByHops);
  const bins = binHops(histograms);
  if (bins.length === 0) return <p className="empty">No message crosses a link.</p>;
  const tallest = max(bins.flatMap(({ counts }) => counts))!;
  return (
    <table className="table hops" aria-label="Messages by the links that they cross">
      <thead>
        <tr>
          <th scope="col">hops</th>
          {runs.map(({ name }, column) => (
            <th key={column} scope="col">
              {name}: messages
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {bins.map(({ least, most, counts }) => (
          <tr key={least}>
            <th scope="row">{least === most ? least : `${least}–${most}`}</th>
            {counts.map((count, column) => (
              <td key={column}>
                <Bar share={count / tallest} colour={runs[column].colour}>
                  {formatCount(count)}
                </Bar>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">mean</th>
          {histograms.map((counts, column) => (
            <td key={column}>
              <Bar share={0}>
                {sum(counts) > 0 ? format(".2f")(sum(counts, (count, hops) => count * hops) / sum(counts)) : "–"}
              </Bar>
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}
