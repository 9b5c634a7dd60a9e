import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from "react";
import { listenForKeys } from "./keys.ts";
import { showRuns, startPlayer, usePlayback } from "./playback-store.ts";
import type { Side } from "./side.ts";
import { SideView } from "./SideView.tsx";
import { Transport } from "./Transport.tsx";
import "./stage.css";

interface StageProps {
  readonly sides: readonly [Side, Side];
  /** A message with this origin was clicked on this side, or (undefined) the selection was cleared. */
  readonly onSelect: (origin: number | undefined, side: number) => void;
}

/** Two runs side by side under one playhead. Fills its parent. */
export function Stage({ sides, onSelect }: StageProps): ReactNode {
  const stage = useRef<HTMLDivElement>(null);
  const playing = usePlayback((playback) => playback.playing);
  const clearSelection = useEffectEvent(() => onSelect(undefined, 0));
  useLayoutEffect(() => showRuns(sides.map(({ trace, steps }) => ({ trace, steps }))), [sides]);
  useEffect(() => (playing ? startPlayer() : undefined), [playing]);
  useEffect(() => listenForKeys(stage.current!, () => clearSelection()), []);
  return (
    // Focusable, so that a click on a picture takes the keys from the editor.
    <div
      ref={stage}
      className="stage"
      tabIndex={-1}
      // React also sends it the events of flyouts, which close if they lose the focus.
      onPointerDown={({ target }) =>
        stage.current!.contains(target as Node) && stage.current!.focus({ preventScroll: true })
      }
    >
      {sides.map((side, index) => (
        <SideView key={index} side={side} onSelect={(origin) => onSelect(origin, index)} />
      ))}
      <Transport />
    </div>
  );
}
