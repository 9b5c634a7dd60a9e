import {
  drag,
  pointer,
  select,
  zoom,
  zoomIdentity,
  type D3DragEvent,
  type D3ZoomEvent,
  type SubjectPosition,
} from "d3";
import type { Point, Size } from "../network/layouts/layout.ts";
import { placed, type Interval } from "../playback/clock.ts";
import { DEEPEST_ZOOM, usePlayback } from "../playback/playback-store.ts";
import { MARGINS } from "./geometry.ts";

const FEWEST_RANKS = 4;
/** In pixels: how far a press may move and still be a click, and how near the playhead it grabs it. */
const SLACK = 5;

export interface Gestures {
  /** Covers the whole timeline. */
  readonly surface: HTMLElement;
  /** Covers the rank labels. */
  readonly gutter: HTMLElement;
  readonly size: Size;
  readonly ranks: number;
  /** Moves the playhead to a horizontal position. */
  readonly scrub: (pixel: number, began: Point) => void;
}

/**
 * The wheel or a pinch zooms time, or ranks when over their labels. A drag pans, unless there is nowhere to pan to or
 * it starts on the axis or the playhead: then it scrubs. Returns a function that undoes all this.
 */
export function listenForGestures({ surface, gutter, size, ranks, scrub }: Gestures): () => void {
  const width = size.width - MARGINS.left - MARGINS.right;
  const height = size.height - MARGINS.top - MARGINS.bottom;
  const scrubs = (event: MouseEvent): boolean => {
    const [x, y] = pointer(event, surface);
    const { window, rankWindow, position } = usePlayback.getState();
    const playhead = MARGINS.left + ((position - window[0]) / (window[1] - window[0])) * width;
    const whole = window[1] - window[0] === 1 && rankWindow[1] - rankWindow[0] === 1;
    return whole || y > size.height - MARGINS.bottom || Math.abs(x - playhead) <= SLACK;
  };

  const scrubbing = drag<HTMLElement, unknown>()
    .container(surface)
    .touchable(false)
    .filter((event: MouseEvent) => event.button === 0 && scrubs(event))
    .clickDistance(SLACK)
    .on("drag", ({ x, subject }: D3DragEvent<HTMLElement, unknown, SubjectPosition>) =>
      scrub(x, [subject.x, subject.y]),
    );
  select(surface).call(scrubbing);

  const stops = [
    zoomWindow(surface, "window", MARGINS.left, width, DEEPEST_ZOOM, (event) => {
      if (event.type !== "mousemove") return;
      const [start, end] = usePlayback.getState().rankWindow;
      usePlayback.setState({ rankWindow: placed(start - (event.movementY / height) * (end - start), end - start) });
    }),
    zoomWindow(gutter, "rankWindow", MARGINS.top, height, Math.max(1, ranks / FEWEST_RANKS)),
  ];
  return () => {
    select(surface).on(".drag", null);
    for (const stop of stops) stop();
  };
}

/** Ties d3-zoom on an element to one of the shared windows, which spans `length` pixels from `offset`. */
function zoomWindow(
  element: HTMLElement,
  key: "window" | "rankWindow",
  offset: number,
  length: number,
  deepest: number,
  alsoOnGesture?: (event: MouseEvent) => void,
): () => void {
  const extent: [[number, number], [number, number]] = [
    [offset, offset],
    [offset + length, offset + length],
  ];
  let own: Interval | undefined;
  const behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent([1, deepest])
    .extent(extent)
    .translateExtent(extent)
    .clickDistance(SLACK)
    .on("zoom", ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      if (!sourceEvent || following) return;
      const start = key === "window" ? transform.invertX(offset) : transform.invertY(offset);
      own = placed((start - offset) / length, 1 / transform.k);
      usePlayback.setState({ [key]: own });
      alsoOnGesture?.(sourceEvent as MouseEvent);
    });
  const selection = select(element).call(behaviour).on("dblclick.zoom", null);

  let following = false;
  const follow = (): void => {
    const window = usePlayback.getState()[key];
    if (window === own) return;
    own = window;
    const shift = -(offset + window[0] * length);
    following = true;
    behaviour.transform(
      selection,
      zoomIdentity
        .translate(offset, offset)
        .scale(1 / (window[1] - window[0]))
        .translate(shift, shift),
    );
    following = false;
  };
  follow();
  const unsubscribe = usePlayback.subscribe(follow);
  return () => {
    unsubscribe();
    selection.on(".zoom", null);
  };
}
