import { max } from "d3";
import type { ReactNode } from "react";
import type { StudyRow } from "../../../scenario/collective-studies.ts";
import { formatSeconds } from "../../../scenario/quantities.ts";
import { SIDES, type SideName } from "../../../scenario/sides.ts";
import { Bar } from "../../chart/Bar.tsx";
import { sideColour, SIDE_TITLES } from "../sides.ts";

interface Props {
  readonly rows: readonly StudyRow[];
  /** The names of the designs on the stage. */
  readonly watched: Record<SideName, string | null>;
  readonly onWatch: (side: SideName, design: string) => void;
}

const timeOf = ({ simulated, model }: StudyRow): number => simulated?.time ?? model.value;

/** Every design, fastest first. */
export function Ranking({ rows, watched, onWatch }: Props): ReactNode {
  const slowest = max(rows, timeOf)!;
  return (
    <div className="table-frame">
      <table className="table ranking" aria-label="Designs, fastest first">
        <thead>
          <tr>
            <th scope="col">watch</th>
            <th scope="col" className="number">
              #
            </th>
            {Object.keys(rows[0].choices).map((name) => (
              <th key={name} scope="col">
                {name}
              </th>
            ))}
            <th scope="col">time</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => {
            const side = SIDES.findLast((each) => watched[each] === row.name);
            return (
              <tr
                key={row.name}
                data-watched={side !== undefined}
                onClick={({ shiftKey }) => onWatch(shiftKey ? "before" : "after", row.name)}
              >
                <td onClick={(event) => event.stopPropagation()}>
                  {SIDES.map((each) => (
                    <input
                      key={each}
                      type="radio"
                      name={each}
                      aria-label={`${SIDE_TITLES[each]}: ${row.name}`}
                      title={`Watch on the ${SIDE_TITLES[each].toLowerCase()}`}
                      style={{ accentColor: sideColour(each) }}
                      checked={watched[each] === row.name}
                      onChange={() => onWatch(each, row.name)}
                    />
                  ))}
                </td>
                <td className="number">{place + 1}</td>
                {Object.entries(row.choices).map(([name, choice]) => (
                  <td key={name}>{choice}</td>
                ))}
                <td title={row.simulated ? undefined : "An estimate: the model’s time, not simulated"}>
                  <Bar share={timeOf(row) / slowest} colour={side && sideColour(side)}>
                    {!row.simulated && "≈ "}
                    {formatSeconds(timeOf(row))}
                  </Bar>
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
