import { max, mean, sort } from "d3";
import { useMemo, type ReactNode } from "react";
import { formatBytes, formatCount, formatRatio, formatSeconds } from "../../scenario/quantities.ts";
import { SIDES } from "../../scenario/sides.ts";
import { trafficMatrix, type Loads } from "../../simulator/queries/traffic.ts";
import { Bar } from "../chart/Bar.tsx";
import { HopHistogram } from "../chart/HopHistogram.tsx";
import { Segments } from "../controls/Segments.tsx";
import { describeLink, loadsIn, topologyIn } from "../playback/trace-facts.ts";
import { TITLES } from "../program/differences.ts";
import { focusOn, useFocus, type Focus } from "../program/focus.ts";
import { useRuns } from "../program/program-runs.ts";
import { describeRanks } from "../program/references.ts";
import { useChoice } from "../session/view-store.ts";
import { Matrix } from "./Matrix.tsx";
import type { SideProps } from "./panel-props.ts";

const VIEWS = ["matrix", "pairs", "links", "hops"] as const;
const MOST_GROUPS = 64;
const MOST_ROWS = 256;

export function Traffic(props: SideProps): ReactNode {
  const { side, run } = props;
  const { trace } = run;
  const [view, setView] = useChoice("traffic", VIEWS);
  const runs = useRuns();
  const matrix = useMemo(() => trafficMatrix(trace, MOST_GROUPS), [trace]);
  const { width } = matrix;
  const pairAt = (cell: number): Focus & { kind: "pair" } => ({
    kind: "pair",
    side,
    source: Math.floor(cell / matrix.side) * width,
    target: (cell % matrix.side) * width,
    width,
  });
  const describePair = (cell: number): string =>
    [pairAt(cell).source, pairAt(cell).target].map((first) => describeRanks(first, width, trace.ranks)).join(" → ");

  function content(): ReactNode {
    if (view === "hops")
      return (
        <HopHistogram
          runs={SIDES.flatMap((name) =>
            runs[name].shown ? { name: TITLES[name], trace: runs[name].shown.result.trace } : [],
          )}
        />
      );
    if (trace.messages.count === 0) return <p className="empty">This run sends no message.</p>;
    if (view === "matrix") return <Matrix {...{ matrix, run, side, pairAt, describePair }} />;
    if (view === "pairs") return <Busiest name="pair" loads={matrix} describe={describePair} focusAt={pairAt} />;
    return <Links {...props} />;
  }

  return (
    <div className="charted">
      <div className="row lead">
        <Segments label="Traffic" options={VIEWS} value={view} onChange={setView} />
        <p className="hint">
          Thicker links carry more.{" "}
          {trace.detailUntil < trace.time && `Only the first ${formatSeconds(trace.detailUntil)} were recorded.`}
        </p>
      </div>
      <div className="table-frame">{content()}</div>
    </div>
  );
}

function Links({ side, run: { trace } }: SideProps): ReactNode {
  const loads = loadsIn(trace);
  const links = topologyIn(trace).linkSource.length;
  const used = loads.bytes.filter((_, link) => loads.messages[link] > 0);
  return (
    <>
      <p className="hint lead">
        {formatCount(used.length)} of {formatCount(links)} one-way links are used. The busiest carries{" "}
        {formatRatio(max(used)! / mean(used)!)} their mean.
      </p>
      <Busiest
        name="link"
        loads={loads}
        held={loads.held}
        describe={(link) => describeLink(trace, link)}
        focusAt={(link) => ({ kind: "link", side, link })}
      />
    </>
  );
}

interface BusiestProps {
  readonly name: string;
  readonly loads: Loads;
  readonly held?: Float64Array;
  readonly describe: (index: number) => string;
  readonly focusAt: (index: number) => Focus;
}

function Busiest({ name, loads, held, describe, focusAt }: BusiestProps): ReactNode {
  const { messages, bytes } = loads;
  const chosen = JSON.stringify(useFocus()?.focus);
  const used = useMemo(
    () =>
      sort(
        [...messages.keys()].filter((index) => messages[index] > 0),
        (index) => -bytes[index],
      ),
    [messages, bytes],
  );
  return (
    <table className="table picks" aria-label={`Traffic by ${name}`}>
      <thead>
        <tr>
          <th scope="col">{used.length > MOST_ROWS ? `the ${MOST_ROWS} busiest ${name}s` : name}</th>
          <th scope="col" className="number">
            messages
          </th>
          {held && (
            <th scope="col" className="number">
              held up
            </th>
          )}
          <th scope="col" className="bars">
            bytes
          </th>
        </tr>
      </thead>
      <tbody>
        {used.slice(0, MOST_ROWS).map((index) => (
          <tr key={index}>
            <th scope="row">
              <button
                type="button"
                aria-pressed={JSON.stringify(focusAt(index)) === chosen}
                onClick={() => focusOn(focusAt(index))}
              >
                {describe(index)}
              </button>
            </th>
            <td className="number">{formatCount(messages[index])}</td>
            {held && <td className="number">{formatSeconds(held[index])}</td>}
            <td>
              <Bar share={bytes[index] / bytes[used[0]]} colour="var(--heat)">
                {formatBytes(bytes[index])}
              </Bar>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
