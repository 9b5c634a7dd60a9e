import { useCallback, useRef, type ReactNode } from "react";
import { usePainter } from "./canvas.ts";
import { seek, usePlayback, type Playback } from "./playback-store.ts";

const NOTCHES = 1000;

/** The playhead on the whole run, with the stretch that the timelines show marked. */
export function Scrubber(): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  usePainter(
    useCallback(({ position, window }: Playback) => {
      const slider = input.current!;
      slider.valueAsNumber = position * NOTCHES;
      slider.style.setProperty("--from", String(window[0]));
      slider.style.setProperty("--to", String(window[1]));
    }, []),
  );
  return (
    <input
      ref={input}
      className="stage-scrubber"
      type="range"
      aria-label="Playhead"
      min={0}
      max={NOTCHES}
      defaultValue={0}
      onPointerDown={() => usePlayback.setState({ playing: false })}
      onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber / NOTCHES)}
    />
  );
}
