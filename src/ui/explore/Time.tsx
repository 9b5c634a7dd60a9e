import { format, range, sort, sum } from "d3";
import { useMemo, type ReactNode } from "react";
import { describeEstimate, GUESSED } from "../../scenario/figures.ts";
import { formatSeconds } from "../../scenario/quantities.ts";
import { SIDES } from "../../scenario/sides.ts";
import { meanSplit, rankSplit } from "../../simulator/queries/time-split.ts";
import { criticalPathIn } from "../program/critical-paths.ts";
import { TITLES } from "../program/differences.ts";
import { focusOn, useFocus } from "../program/focus.ts";
import { useRuns } from "../program/program-runs.ts";
import type { SideProps } from "./panel-props.ts";

/** Of more ranks than this, the busiest and the least busy are listed. */
const MOST_RANKS = 64;

const SPLIT = { compute: "--compute", overhead: "--send", idle: "--link" };
const PATH = { compute: "--compute", overhead: "--send", messaging: "--text" };

export function Time({ side, run: { trace, estimate } }: SideProps): ReactNode {
  const runs = useRuns();
  const { focus } = useFocus(side) ?? {};
  const sides = SIDES.flatMap((name) => (runs[name].shown ? { name, shown: runs[name].shown } : []));
  const paths = sides.flatMap(({ name, shown }) => {
    const path = criticalPathIn(shown);
    return path ? { name: TITLES[name], seconds: path } : [];
  });
  const ranks = useMemo(() => {
    if (trace.ranks <= MOST_RANKS) return range(trace.ranks);
    const byWork = sort(range(trace.ranks), (rank) => -trace.totals.compute[rank]);
    return [...byWork.slice(0, MOST_RANKS / 2), ...byWork.slice(-MOST_RANKS / 2)];
  }, [trace]);
  return (
    <>
      <Shares
        title="Mean of the ranks"
        parts={SPLIT}
        rows={sides.map(({ name, shown }) => ({ name: TITLES[name], seconds: meanSplit(shown.result.trace) }))}
      />
      <Shares title="Critical path" parts={PATH} rows={paths} />
      <p className="hint lead">
        The line through each timeline is its critical path: the work and messages that its end waits for.{" "}
        {paths.length < sides.length && "A run past the trace limit has none. "}
        {estimate &&
          `For ${TITLES[side]}, the cost model expects ${describeEstimate(estimate, trace.time)}, of which the busiest rank computes ${formatSeconds(estimate.computation)}. `}
        {estimate?.guessed && GUESSED}
      </p>
      <Shares
        title={ranks.length < trace.ranks ? "Most and least busy" : `${TITLES[side]}, by rank`}
        parts={SPLIT}
        rows={ranks.map((rank) => ({
          name: `rank ${rank}`,
          seconds: rankSplit(trace, rank),
          chosen: focus?.kind === "rank" && focus.rank === rank,
          onPick: () => focusOn({ kind: "rank", side, rank }),
        }))}
      />
    </>
  );
}

interface SharesProps<Part extends string> {
  readonly title: string;
  /** The colour token of each. */
  readonly parts: Record<Part, string>;
  readonly rows: readonly {
    readonly name: string;
    readonly seconds: Record<NoInfer<Part>, number>;
    readonly chosen?: boolean;
    readonly onPick?: () => void;
  }[];
}

/** Times that add up to a whole, as numbers and as one bar. */
function Shares<Part extends string>({ title, parts, rows }: SharesProps<Part>): ReactNode {
  const names = Object.keys(parts) as Part[];
  return (
    <table className="table picks shares" aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          {names.map((part) => (
            <th key={part} scope="col" className="number">
              <i style={{ background: `var(${parts[part]})` }} />
              {part}
            </th>
          ))}
          <th scope="col">shares</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(({ name, seconds, chosen, onPick }) => {
          const whole = sum(names, (part) => seconds[part]) || 1;
          const shares = names.map((part) => `${part} ${format(".0%")(seconds[part] / whole)}`).join(", ");
          return (
            <tr key={name}>
              <th scope="row">
                {onPick ? (
                  <button type="button" aria-pressed={chosen} onClick={onPick}>
                    {name}
                  </button>
                ) : (
                  name
                )}
              </th>
              {names.map((part) => (
                <td key={part} className="number">
                  {formatSeconds(seconds[part])}
                </td>
              ))}
              <td>
                <span className="stack" role="img" aria-label={shares} title={shares}>
                  {names.map((part) => (
                    <i key={part} style={{ flex: seconds[part] / whole, background: `var(${parts[part]})` }} />
                  ))}
                </span>
              </td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
}
