import { Pause, Play, Repeat, Scan, StepBack, StepForward, ZoomIn, ZoomOut } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "../controls/IconButton.tsx";
import { Segments } from "../controls/Segments.tsx";
import { STATE_NAMES } from "../theme/palette.ts";

import { resetZoom, step, togglePlaying, usePlayback, zoomBy } from "./playback-store.ts";
import { Scrubber } from "./Scrubber.tsx";
import "./transport.css";

const SPEEDS = [0.01, 0.03, 0.1, 0.25, 0.5, 1, 2, 4];

const SCALES = { same: "same scale", fit: "fit each" } as const;

export function Transport(): ReactNode {
  const playing = usePlayback((playback) => playback.playing);
  const looping = usePlayback((playback) => playback.looping);
  const speed = usePlayback((playback) => playback.speed);
  const scale = usePlayback((playback) => playback.scale);
  const stop = usePlayback(({ runs }) => (runs.some(({ steps }) => steps) ? "step" : "message"));
  const zoomed = usePlayback(({ window, rankWindow }) => [window, rankWindow].some(([from, to]) => to - from < 1));

  return (
    <div className="stage-transport" role="group" aria-label="Playback">
      <div>
        <Tool icon={StepBack} label={`Previous ${stop}`} shortcut="←" onClick={() => step(-1)} />
        <Tool
          icon={playing ? Pause : Play}
          label={playing ? "Pause" : "Play"}
          shortcut="Space"
          className="button primary icon"
          onClick={togglePlaying}
        />
        <Tool icon={StepForward} label={`Next ${stop}`} shortcut="→" onClick={() => step(1)} />
        <Scrubber />
        <select
          className="select"
          aria-label="Speed"
          title="Speed"
          value={speed}
          onChange={({ target }) => usePlayback.setState({ speed: Number(target.value) })}
        >
          {SPEEDS.map((each) => (
            <option key={each} value={each}>
              {each}×
            </option>
          ))}
        </select>
        <Tool
          icon={Repeat}
          label="Loop"
          shortcut="L"
          aria-pressed={looping}
          onClick={() => usePlayback.setState({ looping: !looping })}
        />
      </div>
      <div>
        <Legend />
        <Tool icon={ZoomOut} label="Zoom out" shortcut="−" onClick={() => zoomBy(1 / 2)} />
        <Tool icon={ZoomIn} label="Zoom in" shortcut="+, or scroll on a timeline" onClick={() => zoomBy(2)} />
        <Tool icon={Scan} label="Show the whole run" shortcut="0" disabled={!zoomed} onClick={resetZoom} />
        <span title="Both sides show the same instant, or the same share of their own run (F)">
          <Segments
            label="Time scale"
            options={Object.values(SCALES)}
            value={SCALES[scale]}
            onChange={(name) => usePlayback.setState({ scale: name === SCALES.same ? "same" : "fit" })}
          />
        </span>
      </div>
    </div>
  );
}

function Tool({ shortcut, ...button }: ComponentProps<typeof IconButton> & { readonly shortcut: string }): ReactNode {
  return <IconButton title={`${button.label} (${shortcut})`} {...button} />;
}

function Legend(): ReactNode {
  return (
    <ul className="stage-legend" aria-label="Legend">
      {[...STATE_NAMES.slice(1), STATE_NAMES[0]].map((state) => (
        <li key={state}>
          <i className="stage-swatch" style={{ background: `var(--${state})` }} />
          {state}
        </li>
      ))}
      <li>
        <i className="stage-dot" />
        message
      </li>
      <li>
        <i className="stage-dot" data-hollow />
        held at a busy link
      </li>
    </ul>
  );
}
