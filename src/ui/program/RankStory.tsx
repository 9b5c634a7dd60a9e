import { useMemo, type ReactNode } from "react";
import { formatSeconds } from "../../scenario/quantities.ts";
import type { Run } from "../../scenario/run-scenario.ts";
import type { SideName } from "../../scenario/sides.ts";
import { causeOf, longestWait, type Doing } from "../../simulator/queries/doing.ts";
import { usePlayback } from "../playback/playback-store.ts";
import { postIn } from "../playback/trace-facts.ts";
import { payloadOf } from "./references.ts";
import { useDoing, visitWait } from "./use-doing.ts";

interface Props {
  readonly side: SideName;
  readonly run: Run;
  readonly rank: number;
}

/** What a rank is doing at the playhead. In a pause, also why it waits. */
export function RankStory(props: Props): ReactNode {
  const { side, run, rank } = props;
  const doing = useDoing()!;
  const playing = usePlayback((playback) => playback.playing);
  const { kind, message } = doing;
  const longest = useMemo(() => longestWait(run.trace, postIn(run.trace), rank, 0, run.trace.detailUntil), [run, rank]);

  return (
    <>
      <p className={playing ? "one-line" : undefined}>
        <strong>Rank {rank}</strong> <Deed run={run} doing={doing} />
      </p>
      {kind === "waiting" && !playing ? (
        <Why {...props} wait={{ ...doing, message: message! }} />
      ) : (
        longest && (
          <button type="button" className="text-button" onClick={() => visitWait(side, run, rank, longest)}>
            Go to its longest wait
          </button>
        )
      )}
    </>
  );
}

function Deed({ run, doing: { kind, from, to, message } }: { run: Run; doing: Doing }): ReactNode {
  const { source, target } = run.trace.messages;
  if (kind === "unrecorded") return "is past the trace limit, where nothing is recorded.";
  if (kind === "finished")
    return from < to
      ? `finished at ${formatSeconds(from)}, ${formatSeconds(to - from)} before the run ends.`
      : "has finished.";
  if (message === undefined) return `is ${kind}, for ${formatSeconds(to - from)}.`;
  const payload = <code>{payloadOf(run, message)}</code>;
  if (kind === "computing")
    return (
      <>
        computes for {formatSeconds(to - from)}, after receiving {payload}.
      </>
    );
  if (kind === "sending")
    return (
      <>
        sends {payload} to rank {target[message]}.
      </>
    );
  return (
    <>
      {kind === "waiting" ? `waits ${formatSeconds(to - from)} for` : "receives"} {payload} from rank {source[message]}.
    </>
  );
}

function Why({ side, run, wait }: Props & { wait: Required<Doing> }): ReactNode {
  const { trace } = run;
  const { sender, underWay, heldAtLinks, earlier } = causeOf(trace, postIn(trace), wait);
  const from = trace.messages.source[wait.message];
  const deeds = Object.entries({
    computes: sender.compute,
    "handles other messages": sender.overhead,
    waits: sender.idle,
  }).flatMap(([deed, seconds]) => (seconds > 0 ? `${deed} for ${formatSeconds(seconds)}` : []));
  return (
    <p>
      {deeds.length > 0
        ? `Before it sends, rank ${from} ${new Intl.ListFormat("en-GB").format(deeds)}. `
        : `Rank ${from} had begun to send it already. `}
      {underWay > 0 &&
        `Starting the message and crossing the network take ${deeds.length > 0 ? "the other" : "the"} ${formatSeconds(underWay)}. `}
      {heldAtLinks > 0 && `Busy links hold it up for ${formatSeconds(heldAtLinks)}. `}
      {earlier && (
        <button type="button" className="text-button" onClick={() => visitWait(side, run, from, earlier)}>
          Why is rank {from} waiting?
        </button>
      )}
    </p>
  );
}
