import { useCallback, useRef, useState, type ReactNode } from "react";
import { describeTopology } from "../../machine/resolve-topology.ts";
import { formatSeconds } from "../../scenario/quantities.ts";
import type { Trace } from "../../simulator/trace.ts";
import { useLoadPictures } from "../load/use-load-pictures.tsx";
import { Network } from "../network/Network.tsx";
import { timeFormat } from "../../simulator/queries/time-ticks.ts";
import { Timeline } from "../timeline/Timeline.tsx";
import { usePainter } from "./canvas.ts";
import type { ViewProps } from "./PictureView.tsx";
import { clockOf, type Playback } from "./playback-store.ts";
import type { Side } from "./side.ts";

/** The clock has the digits to change at least this often in play. */
const READINGS_A_SECOND = 10;

export function SideView({ side, onSelect }: Omit<ViewProps, "trace">): ReactNode {
  const { title, heading, header, companion, trace, status } = side;
  const [thinned, setThinned] = useState(false);
  const load = useLoadPictures(title, trace);
  return (
    <section className="stage-side" aria-label={title} aria-busy={status?.progress !== undefined}>
      <header>
        <h2>{heading ?? title}</h2>
        {header}
      </header>
      <div className="stage-pictures" data-stale={status && true}>
        {trace && (
          <>
            <div className="stage-upper">
              {load.upper ?? <Network side={side} trace={trace} onSelect={onSelect} />}
              {!load.upper && companion}
            </div>
            <div className="stage-caption">
              <Now trace={trace} />
              <span>{describeTopology(trace.topology)}</span>
              {thinned && !load.lower && <span title="Zoom in to see every message">arrows are a sample</span>}
              {load.choice}
            </div>
            {load.lower ?? <Timeline side={side} trace={trace} onSelect={onSelect} onThinned={setThinned} />}
          </>
        )}
        {status && <Status {...status} />}
      </div>
    </section>
  );
}

/** This side's time at the playhead. */
function Now({ trace: { time, detailUntil } }: { trace: Trace }): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  usePainter(
    useCallback(
      (playback: Playback) => {
        const { now, rate } = clockOf(time, playback);
        const running =
          timeFormat(Math.max(now, rate), rate / READINGS_A_SECOND)(now) + (now > detailUntil ? ", not recorded" : "");
        const text = now >= time ? `${formatSeconds(time)}, finished` : running;
        if (element.current!.textContent !== text) element.current!.textContent = text;
      },
      [time, detailUntil],
    ),
  );
  return <span ref={element} role="timer" aria-label="Time at the playhead" />;
}

function Status({ text, progress }: NonNullable<Side["status"]>): ReactNode {
  return (
    <div className="stage-status" role="status">
      {text}
      {progress !== undefined && <progress value={progress} aria-label={text} />}
    </div>
  );
}
