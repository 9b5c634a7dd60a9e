import { pointer } from "d3";
import { useCallback, useEffect, useMemo, useRef, type ReactNode, type WheelEvent } from "react";
import { formatCount, formatSeconds } from "../../scenario/quantities.ts";
import type { Point } from "../network/layouts/layout.ts";
import { useSize } from "../playback/canvas.ts";
import { useLook } from "../playback/look.ts";
import { PictureView, type ViewProps } from "../playback/PictureView.tsx";
import { clockOf, seek, usePlayback } from "../playback/playback-store.ts";
import { MARGINS } from "./geometry.ts";
import { listenForGestures } from "./gestures.ts";
import { TimelinePicture } from "./timeline-picture.ts";

/** In pixels. */
const TALLEST_ROW = 90;

interface TimelineProps extends ViewProps {
  /** Told whether the arrows are only a sample. */
  readonly onThinned: (thinned: boolean) => void;
}

export function Timeline({ onThinned, ...props }: TimelineProps): ReactNode {
  const { side, trace } = props;
  const surface = useRef<HTMLDivElement>(null);
  const gutter = useRef<HTMLDivElement>(null);
  const size = useSize(surface);
  const look = useLook(side);
  const picture = useMemo(
    () => size && new TimelinePicture(trace, size, look, onThinned),
    [trace, size, look, onThinned],
  );

  const scrub = useCallback(
    (pixel: number, began: Point) => {
      const playback = usePlayback.getState();
      const position = picture!.timeAt(pixel, began) / clockOf(trace.time, playback).span;
      seek(Math.min(Math.max(position, playback.window[0]), playback.window[1]));
    },
    [picture, trace],
  );
  useEffect(
    () =>
      size &&
      listenForGestures({ surface: surface.current!, gutter: gutter.current!, size, ranks: trace.ranks, scrub }),
    [size, trace, scrub],
  );

  // The magnified copy lies where its run is long over, so zooming in on it goes to the run instead.
  const enterInset = ({ nativeEvent, deltaY }: WheelEvent): void => {
    if (deltaY >= 0 || !picture?.isInInset(pointer(nativeEvent, surface.current))) return;
    usePlayback.setState((playback) => ({ window: [0, trace.time / clockOf(trace.time, playback).span] }));
  };

  const label = `${side.title}: timeline, ${formatCount(trace.ranks)} ranks over ${formatSeconds(trace.time)}`;
  return (
    <div className="stage-timeline" style={{ maxHeight: (trace.ranks + 0.5) * TALLEST_ROW }}>
      <div ref={surface} onWheelCapture={enterInset}>
        {picture && (
          <PictureView
            {...props}
            picture={picture}
            label={label}
            onMiss={(event) => {
              const point = pointer(event, surface.current);
              scrub(point[0], point);
            }}
          />
        )}
      </div>
      <div ref={gutter} className="stage-gutter" style={{ width: MARGINS.left }} title="Scroll here to zoom on ranks" />
    </div>
  );
}
